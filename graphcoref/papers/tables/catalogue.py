"""What `graphcoref reproduce` can make. Listing it loads no model."""

from typing import NamedTuple


class Entry(NamedTuple):
    """A table or a plot."""

    summary: str
    maker: str  # "module.function" in this package, from a PairExperiment to tables
    needs: tuple[str, ...] = ("words", "characters")  # besides ECB+


_YANG = ("words", "characters", "yang2015")

CATALOGUE = {
    "4.2": Entry("pair models on dev", "pair_tables.pair_models"),
    "4.3": Entry("the CCNN's context window", "pair_tables.context_windows"),
    "4.6": Entry("clustering on test", "cluster_tables.thesis_systems", _YANG),
    "5.1": Entry("a BiLSTM under the CCNN", "cluster_tables.bilstm", _YANG),
    "5.3": Entry("the TreeLSTM on sentence roots", "tree_tables.roots"),
    "5.4": Entry("how event and entity coreference go together", "statistics.symbiosis", ()),
    "5.5": Entry("entities help events", "joint_tables.joint_events"),
    "5.6": Entry("events help entities", "joint_tables.joint_entities"),
    "core": Entry("CORE, within and across documents", "cluster_tables.core_across", ("words",)),
    "core-within": Entry("CORE, within documents", "cluster_tables.core_within", ("words",)),
    "ablation": Entry("plot: F1 by the CCNN's features (Figure 4.2)", "plots.ablation"),
    "training-size": Entry("plot: F1 by training size (Figures 4.3, 5.5)", "plots.training_size"),
    "distortion": Entry("plot: lexical distortion (Figure 5.3)", "statistics.distortion", ()),
    "depth": Entry("plot: F1 by depth in the tree (Figure 5.6)", "plots.depth", ("words",)),
}
