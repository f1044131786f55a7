"""What sorts of mention two are, whether they agree, and where they stand."""

import numpy as np

from graphcoref.data import ENTITY_TYPES
from graphcoref.graphs.candidate.columns.traits import TRAITS, has_relation, mention_traits
from graphcoref.graphs.candidate.columns.words import SPEECH_PERSON, THIRD_PERSON, Pronoun
from graphcoref.graphs.candidate.evidence.base import CandidatePairs, Columns, Evidence
from graphcoref.registry import evidence

EQUAL = ("lemma", "text", "governor", "type", "tag", "relation")
REACHES = (5, 60, 400)  # characters
LINKS = {"apposition": ("appos", "flat"), "predicate": ("nsubj",), "conjunct": ("conj",)}


@evidence.register("agreement")
class Agreement(Evidence):
    """Equal words and classes, and which pronoun meets which noun."""

    columns = (
        *EQUAL,
        *("initials", "same_pronoun", "other_pronoun", "singular_with_plural"),
        *("plural_with_plural", "personal_with_person", "speech_person"),
    )

    def forward(self, pairs: CandidatePairs) -> Columns:
        """A truth value for each."""
        pronouns, alike = pairs["pronoun"], pairs.same("pronoun")
        singular = np.isin(pronouns, (Pronoun.HE, Pronoun.SHE, Pronoun.IT, Pronoun.ME))
        plural = np.isin(pronouns, (Pronoun.THEY, Pronoun.WE))
        personal = np.isin(pronouns, (Pronoun.HE, Pronoun.SHE, Pronoun.ME, Pronoun.YOU))
        plural_noun = pairs["plural"][:, ::-1] > 0
        person = pairs["type"][:, ::-1] == ENTITY_TYPES.index("person")
        return {
            **{name: pairs.same(name) for name in EQUAL},
            "initials": (pairs["initials"] == pairs["text"][:, ::-1]).any(axis=1),
            "same_pronoun": (pronouns[:, 0] != Pronoun.NONE) & alike,
            "other_pronoun": np.isin(pronouns, THIRD_PERSON).all(axis=1) & ~alike,
            "singular_with_plural": (singular & plural_noun).any(axis=1),
            "plural_with_plural": (plural & plural_noun).any(axis=1),
            "personal_with_person": (personal & person).any(axis=1),
            "speech_person": np.isin(pronouns, SPEECH_PERSON).any(axis=1),
        }


@evidence.register("position")
class Position(Evidence):
    """Distance and syntax between two mentions of one document."""

    columns = (
        *("same_document", "same_sentence", "governs"),
        *(f"within_{reach}" for reach in REACHES),
        *("later_pronoun", "subject_then_pronoun", "same_governor", *LINKS),
    )

    def forward(self, pairs: CandidatePairs) -> Columns:
        """All are zero across documents."""
        table, together = pairs.table, pairs.same("document")
        earlier, later = np.sort(pairs.rows, axis=1).T
        same_sentence = together & pairs.same("sentence_at")
        gap = (table["start"][later] - table["end"][earlier]).clip(min=0)
        governed = same_sentence[:, None] & (pairs["governor_at"] == pairs["head_at"][:, ::-1])
        later_pronoun = together & (table["pronoun"][later] != Pronoun.NONE)
        subject = has_relation(table, "nsubj", "nsubj:pass")
        return {
            "same_document": together,
            "same_sentence": same_sentence,
            "governs": governed.any(axis=1),
            **{f"within_{reach}": together * np.exp(-gap / reach) for reach in REACHES},
            "later_pronoun": later_pronoun,
            "subject_then_pronoun": later_pronoun & subject[earlier],
            "same_governor": same_sentence & pairs.same("governor_at"),
            **{
                name: (governed & has_relation(table, *relations)[pairs.rows]).any(axis=1)
                for name, relations in LINKS.items()
            },
        }


@evidence.register("traits")
class Traits(Evidence):
    """The sum and the product of the two mentions' traits."""

    columns = tuple(f"{trait}_{how}" for how in ("sum", "product") for trait in TRAITS)

    def forward(self, pairs: CandidatePairs) -> Columns:
        """Both read the same from either end."""
        one, other = mention_traits(pairs.table)[pairs.rows.T]
        return dict(zip(self.columns, [*(one + other).T, *(one * other).T], strict=True))
