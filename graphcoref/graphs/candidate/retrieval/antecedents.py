"""Candidates within an article: the mentions that each one may refer back to."""

import numpy as np

from graphcoref.graphs.candidate.columns.forms import Form
from graphcoref.graphs.candidate.retrieval.base import Retrieval, pairs_in_groups
from graphcoref.graphs.candidate.stories import Stories
from graphcoref.graphs.table import MentionTable, distinct
from graphcoref.registry import retrieval


@retrieval.register("antecedents")
class Antecedents(Retrieval):
    """The mentions just `before` each one, and from further back some with the `same` word.

    A noun takes only nouns, so no pronoun can tie two names together. A pronoun may also look
    `ahead`, to a noun or, for "I", to the "she" of "she said". No such pairs form a circle.
    """

    def __init__(self, *, before: int = 50, ahead: int = 14, same: int = 6) -> None:
        super().__init__()
        self.before, self.ahead, self.same = (range(1, n + 1) for n in (before, ahead, same))

    def forward(self, table: MentionTable, stories: Stories | None) -> np.ndarray:
        """Pairs of an antecedent and the mention that would take it, sorted by the latter."""
        form, groups = table["form"], 2 * table["document"] + table["kind"]
        nouns, everything = np.flatnonzero(form == Form.NOUN), np.arange(len(table))
        found = [*pairs_in_groups(nouns, groups[nouns], self.before)]
        for pairs in pairs_in_groups(everything, groups, self.before):
            found.append(pairs[form[pairs[:, 1]] != Form.NOUN])
        for pairs in pairs_in_groups(everything, groups, self.ahead):
            found.append(pairs[form[pairs[:, 0]] > form[pairs[:, 1]], ::-1])
        for word in ("lemma", "last_word"):
            found += pairs_in_groups(everything, groups << 32 | table[word], self.same)
        pairs = np.vstack(found)
        pairs = pairs[form[pairs[:, 0]] <= form[pairs[:, 1]]]
        return np.column_stack(np.divmod(distinct(pairs @ [1, len(table)]), len(table))[::-1])
