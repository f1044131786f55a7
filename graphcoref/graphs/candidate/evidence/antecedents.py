"""Evidence within an article. In each pair, the first mention may be the second's antecedent."""

import numpy as np

from graphcoref.data import KINDS
from graphcoref.graphs.candidate.columns import bags
from graphcoref.graphs.candidate.columns.forms import Form
from graphcoref.graphs.candidate.columns.names import FITS, Match, Names
from graphcoref.graphs.candidate.columns.quotations import describe_quotations
from graphcoref.graphs.candidate.columns.subjects import SUBJECTS, describe_subjects
from graphcoref.graphs.candidate.columns.words import Pronoun
from graphcoref.graphs.candidate.evidence.base import CandidatePairs, Columns, Evidence
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.registry import evidence

SETS = ("words", "letters", "modifiers", "amounts", "agent", "patient")
STEPS = (1, 2, 4, 8, 16, 32)


@evidence.register("strings")
class Strings(Evidence):
    """Equal words, and names that fit or clash."""

    columns = (
        *("lemma", "text", "pronoun", "number", *FITS, "name_grows"),
        *("name_clash", "same_title", "other_title", "one_title", *bags.overlap_names(*SETS)),
    )

    def forward(self, pairs: CandidatePairs) -> Columns:
        """A capitalised mention counts as a name here."""
        names = Names.of(pairs.table["name"])
        match = names.between(*names.numbers[pairs.rows.T])
        titled = pairs["title"] != 0
        return {
            "lemma": pairs.same("lemma"),
            "text": pairs.same("text"),
            "pronoun": pairs.same("pronoun") & (pairs["pronoun"][:, 0] != Pronoun.NONE),
            "number": pairs.same("plural"),
            **{column: match == fit for column, fit in FITS.items()},
            "name_grows": (match != Match.NONE) & np.less(*names.full[pairs.rows].T),
            "same_title": titled.all(axis=1) & pairs.same("title"),
            "other_title": (match != Match.NONE) & titled.all(axis=1) & ~pairs.same("title"),
            "one_title": (match != Match.NONE) & (titled.sum(axis=1) == 1),
            "name_clash": (match == Match.NONE) & names.present[pairs.rows].all(axis=1),
            **bags.overlaps(pairs.table, pairs.rows, *SETS),
        }


@evidence.register("distance")
class Distance(Evidence):
    """How far back, or ahead, the antecedent lies."""

    columns = (
        *("ahead", "log_mentions", "previous_sentence", "log_sentences", "first_sentence"),
        *(f"within_{step}" for step in STEPS),
    )

    def forward(self, pairs: CandidatePairs) -> Columns:
        """Counted in mentions of the pair's kind, and in sentences that have mentions."""
        table = pairs.table
        entity = table["kind"] == KINDS.index("entity")
        places = np.where(entity, entity.cumsum(), (~entity).cumsum())
        opens = np.diff(table["sentence_at"], prepend=-1) != 0
        mentions, sentences = (np.diff(row[pairs.rows])[:, 0] for row in (places, opens.cumsum()))
        return {
            "ahead": mentions < 0,
            "log_mentions": np.log1p(np.abs(mentions).clip(max=200)) / 2,
            "previous_sentence": sentences == 1,
            "log_sentences": np.log1p(np.abs(sentences).clip(max=50)),
            "first_sentence": pairs["sentence_at"][:, 0] == 0,
            **{f"within_{step}": np.abs(mentions) <= step for step in STEPS},
        }


@evidence.register("salience")
class Salience(Evidence):
    """Whether the antecedent is a subject near by, and how often the article has its last word."""

    columns = (*SUBJECTS, "frequency", "commonest")

    def describe(self, batch: MentionBatch) -> dict[str, np.ndarray]:
        """The subjects around each mention."""
        return describe_subjects(batch)

    def forward(self, pairs: CandidatePairs) -> Columns:
        """Only a noun has a frequency."""
        table, antecedents = pairs.table, pairs.rows[:, 0]
        start, end, subjects = pairs["start"][:, :1], pairs["end"][:, :1], pairs["subjects"][:, 1]
        words = table["document"] << 32 | table["last_word"]
        _, word, uses = np.unique(words, return_inverse=True, return_counts=True)
        uses = uses[word] * (table["form"] == Form.NOUN)
        most = np.ones(table["document"].max() + 1, dtype=int)
        np.maximum.at(most, table["document"], uses)
        return {
            **dict(zip(SUBJECTS, ((start <= subjects) & (subjects < end)).T, strict=True)),
            "frequency": np.log1p(uses.clip(max=30))[antecedents] / 2,
            "commonest": (uses / most[table["document"]])[antecedents],
        }


@evidence.register("speakers")
class Speakers(Evidence):
    """Which mentions are quoted, and who says them."""

    columns = (
        *("quoted", "antecedent_quoted", "same_quotation", "same_paragraph", "is_speaker"),
        *("speaker_word", "speaks_it", "same_speaker", "other_speaker", "antecedent_speaks"),
        *(
            "i_is_speaker",
            "i_with_same_speaker",
            "other_is_speaker",
            "speaker_after_quoted",
            "both_speak",
        ),
    )

    def describe(self, batch: MentionBatch) -> dict[str, np.ndarray]:
        """Each mention's paragraph, quotation and speaker."""
        return describe_quotations(batch)

    def forward(self, pairs: CandidatePairs) -> Columns:
        """`is_speaker` is what ties "I" to the subject of "said"."""
        quoted, known = pairs["quotation"] >= 0, pairs["speaker_at"] >= 0
        start, end, speaker = pairs["start"], pairs["end"], pairs["speaker_at"][:, ::-1]
        speaks = (start <= speaker) & (speaker < end)
        me = pairs["pronoun"] == Pronoun.ME
        speaker_word = known[:, 1] & (pairs["speaker"][:, 1] == pairs["last_word"][:, 0])
        same_speaker = known.all(axis=1) & pairs.same("speaker")
        return {
            "i_is_speaker": me[:, 1] & (speaks[:, 0] | speaker_word),
            "i_with_same_speaker": me.all(axis=1) & same_speaker,
            "other_is_speaker": ~me[:, 1] & (speaks[:, 0] | speaker_word),
            "speaker_after_quoted": pairs["speaks"][:, 1] & quoted[:, 0],
            "both_speak": pairs["speaks"].all(axis=1),
            "quoted": quoted[:, 1],
            "antecedent_quoted": quoted[:, 0],
            "same_quotation": quoted[:, 0] & pairs.same("quotation"),
            "same_paragraph": pairs.same("paragraph"),
            "is_speaker": speaks[:, 0],
            "speaker_word": speaker_word,
            "speaks_it": speaks[:, 1],
            "same_speaker": same_speaker,
            "other_speaker": known.all(axis=1) & ~pairs.same("speaker"),
            "antecedent_speaks": pairs["speaks"][:, 0],
        }
