"""The systems of the clustering tables, with the figures that the thesis and CORE's slides give."""

from typing import NamedTuple

Figures = tuple[float | None, ...]


class System(NamedTuple):
    """A row. One without a config is another author's system, and is only cited."""

    name: str
    config: str | None
    within: Figures
    across: Figures


# MUC, B³, CEAF-e and CoNLL. The thesis's Table 4.6 mixes two keys, which are parted here.
# On all 3,290 mentions. CCNN + NC's figures are from a draft in its author's DeepCoref repository.
FULL_KEY = (
    System("Same lemma, any", "same-lemma-any", (40.4, 66.4, 66.2, 57.7), (66.7, 51.4, 46.2, 54.8)),
    System("HDDCRP", None, (53.4, 75.4, 71.7, 66.8), (73.1, 53.5, 49.5, 58.7)),
    System("FFNN + AGG", "ffnn-agg", (), ()),
    System("FFNN + NC", "ffnn-nc", (), ()),
    System("CCNN + AGG", "ccnn-agg", (), ()),
    System("CCNN + NC", "ccnn-nc", (None, None, None, 67.2), (None, None, None, 59.3)),
    System("Ensemble + NC", "ccnn-nc-ensemble", (), ()),
)
# On the 1,886 mentions that have a partner in their own document.
_CCNN_NC = System("CCNN + NC", "ccnn-nc", (67.3, 73.3, 69.6, 70.1), (77.2, 56.3, 62.0, 65.2))
TABLE_4_6 = (
    System("Same lemma, any", "same-lemma-any", (), ()),
    System("Choubey and Huang", None, (62.6, 72.4, 71.8, 68.9), (73.4, 61.0, 56.5, 63.6)),
    System("FFNN + AGG", "ffnn-agg", (61.6, 73.6, 69.1, 68.1), (74.8, 55.3, 60.2, 63.4)),
    System("FFNN + NC", "ffnn-nc", (62.5, 73.2, 70.8, 68.8), (76.1, 56.0, 60.4, 64.2)),
    System("CCNN + AGG", "ccnn-agg", (65.2, 74.2, 69.0, 69.5), (75.8, 55.8, 62.7, 64.8)),
    _CCNN_NC,
    _CCNN_NC._replace(name="CCNN + NC, tuned for this key", config="ccnn-nc-repeated"),
    System("Ensemble + NC", "ccnn-nc-ensemble", (67.7, 73.6, 69.8, 70.4), (78.1, 56.6, 62.1, 65.6)),
)
TABLE_5_1 = (
    _CCNN_NC,
    System(
        "BiLSTM + CCNN + NC", "bilstm-ccnn-nc", (63.4, 72.0, 68.9, 68.1), (75.3, 57.2, 58.1, 63.5)
    ),
)

# MUC, B³, CEAF-m, CEAF-e, BLANC and CoNLL.
CORE = (
    System("Cybulska and Vossen", None, (), (55, 69, 58, 66, 63, 64)),
    System("Lemma", "core-lemma", (), (62, 62, 51, 54, 63, 61)),
    System("Lemma-δ", "core-lemma-delta", (53, 92, 85, 87, 71, 77), (61, 69, 59, 66, 67, 66)),
    System("Lemma-δ, the pipeline's TF-IDF", "core-lemma-delta-pipeline", (), ()),
    System("Unsupervised", "core-unsupervised", (34, 85, 74, 79, 57, 66), (48, 66, 51, 58, 58, 57)),
    System("CCE", "cce", (46, 88, 79, 81, 67, 72), (65, 64, 50, 61, 59, 63)),
    System("CORE", "core", (40, 78, 65, 71, 56, 63), ()),
    System("CORE + CCE", "core-cce", (53, 91, 84, 86, 70, 76), (66, 68, 56, 68, 62, 67)),
    System(
        "CORE + CCE + Lemma", "core-cce-lemma", (63, 92, 86, 88, 75, 81), (69, 69, 58, 69, 64, 69)
    ),
)
