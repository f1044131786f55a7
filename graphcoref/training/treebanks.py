"""The compact pack's training data: UD treebanks, and headlines made from them."""

import gzip
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from graphcoref.parsers.spelling import straighten

Sentence = list[dict[str, Any]]

LONGEST_SENTENCE = 70


def read_treebank(path: Path) -> Iterator[Sentence]:
    """The sentences of a gzipped CoNLL-U file, as Stanza's word dictionaries."""
    for block in gzip.decompress(path.read_bytes()).decode().strip().split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n")]
        yield [
            {"id": int(row[0]), "text": straighten(row[1]), "lemma": straighten(row[2])}
            | {"upos": row[3], "head": int(row[6]), "deprel": row[7]}
            for row in rows
            if row[0].isdigit()
        ]


def as_headline(sentence: Sentence) -> Sentence:
    """The sentence without articles, "be" or its final stop, and most often in Title Case."""
    heads = {word["head"] for word in sentence}
    kept = [
        word
        for word in sentence
        if word["id"] in heads
        or word["head"] == 0
        or not (word["lemma"] in ("a", "the", ".") or word["deprel"] == "aux:pass")
    ]
    ids = {0: 0} | {word["id"]: place for place, word in enumerate(kept, 1)}
    lower = random.choice([(), ("ADP", "CCONJ", "PART"), None])
    headline: Sentence = []
    for word in kept:
        text = word["text"]
        if not headline or (lower is not None and word["upos"] not in lower):
            text = text[0].upper() + text[1:]
        headline.append(word | {"id": ids[word["id"]], "head": ids[word["head"]], "text": text})
    return headline


def with_headlines(sentences: list[Sentence]) -> list[Sentence]:
    """Adds headlines made from short sentences that have no pronouns."""
    suitable = [
        sentence
        for sentence in sentences
        if 5 <= len(sentence) <= 20
        and any(word["upos"] == "VERB" for word in sentence)
        and not any(word["upos"] == "PRON" for word in sentence)
    ]
    return sentences + [as_headline(sentence) for sentence in suitable]


def read_training_data(treebanks: Path) -> list[Sentence]:
    """The sentences of every training file in a folder."""
    files = sorted(treebanks.glob("*-train.conllu.gz"))
    return [s for file in files for s in read_treebank(file) if len(s) <= LONGEST_SENTENCE]


def present_tense_headlines(sentences: list[Sentence]) -> list[Sentence]:
    """Headlines like "Acme buys Zenith", whose verbs a tagger would otherwise take for nouns."""
    words = [word for sentence in sentences for word in sentence]
    names = [word["text"] for word in words if word["upos"] == "PROPN" and word["text"].istitle()]
    verbs = sorted({w["lemma"] for w in words if w["upos"] == "VERB" and w["lemma"].isalpha()})
    clauses = [clause for sentence in sentences for clause in _bare_clauses(sentence)]
    headlines = []
    for subject, verb, rest in clauses:
        lemma = random.choice([verb["lemma"], random.choice(verbs)])
        plural = any(w["upos"] == "NOUN" and w["text"].lower() != w["lemma"] for w in subject)
        headline = [
            word | {"text": random.choice(names), "upos": "PROPN"}
            if word["upos"] == "PRON"
            else word
            for word in [*subject, verb | {"text": lemma if plural else _with_s(lemma)}, *rest]
        ]
        first = headline[0]["text"]
        headline[0] = headline[0] | {"text": first[0].upper() + first[1:]}
        headlines.append([w | {"id": at, "head": at - 1} for at, w in enumerate(headline, 1)])
    return headlines


def _bare_clauses(sentence: Sentence) -> Iterator[tuple[Sentence, dict[str, Any], Sentence]]:
    """Each short active clause as subject, verb and complements, without articles."""

    def phrases(head: int, *relations: str) -> Sentence:
        below = [w for w in sentence if w["head"] == head and w["deprel"] in relations]
        inner = ("amod", "case", "compound", "flat", "nmod", "nummod")
        words = below + [word for top in below for word in phrases(top["id"], *inner)]
        return sorted(words, key=lambda word: word["id"])

    for verb in sentence:
        if verb["upos"] == "VERB":
            subject, rest = phrases(verb["id"], "nsubj"), phrases(verb["id"], "obj", "obl")
            rest = [word for word in rest if word["id"] > verb["id"]]
            if subject and rest and len(subject + rest) < 10:
                yield subject, verb, rest


def _with_s(verb: str) -> str:
    if verb == "have":
        return "has"
    if verb.endswith("y") and verb[-2:-1] not in "aeou":
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")
