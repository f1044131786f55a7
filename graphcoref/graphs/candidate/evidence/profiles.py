"""Evidence across articles: what each article says of the whole chain that a mention stands for."""

import numpy as np
import torch

from graphcoref.errors import ConfigError
from graphcoref.graphs.candidate.columns import bags
from graphcoref.graphs.candidate.columns.names import FITS, Match, Names
from graphcoref.graphs.candidate.columns.profiles import PROFILE_BAGS
from graphcoref.graphs.candidate.evidence.base import CandidatePairs, Columns, Evidence
from graphcoref.graphs.candidate.evidence.likeness import edge_cosines
from graphcoref.registry import evidence


@evidence.register("profiles")
class Profiles(Evidence):
    """Compares the chains' fullest names, their words, the chains in their roles, and gender."""

    columns = (
        *("both_named", "one_named", *FITS, "name_clash"),
        *("full_names_fit", "gender_clash", "shorter", "longer", "meaning"),
        *bags.overlap_names(*PROFILE_BAGS),
    )

    def forward(self, pairs: CandidatePairs) -> Columns:
        """A clash counts against a merge, where most evidence only measures likeness."""
        table = pairs.table
        if "chain_name" not in table.columns:
            raise ConfigError(
                'evidence: "profiles" needs an `article` section. Add one, or drop it.'
            )
        names = Names.of(table["chain_name"])
        match, named = names.between(*names.numbers[pairs.rows.T]), names.present[pairs.rows]
        sizes = np.log(pairs["chain_size"].clip(max=20)) / 2
        return {
            "both_named": named.all(axis=1),
            "one_named": named.sum(axis=1) == 1,
            **{column: match == fit for column, fit in FITS.items()},
            "name_clash": named.all(axis=1) & (match == Match.NONE),
            "full_names_fit": names.full[pairs.rows].all(axis=1) & (match != Match.NONE),
            "gender_clash": (-pairs["gender"].prod(axis=1)).clip(min=0),
            "shorter": sizes.min(axis=1),
            "longer": sizes.max(axis=1),
            "meaning": edge_cosines(pairs, torch.from_numpy(table["chain_span"])),
            **bags.overlaps(table, pairs.rows, *PROFILE_BAGS),
        }
