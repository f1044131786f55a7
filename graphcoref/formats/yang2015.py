"""The key and the output of HDDCRP (Yang, Cardie and Frazier 2015), laid over ECB+.

Each file has a block of tokens for each sub-topic and names no articles. The articles follow one
another in order of file name, tokenised a little differently, so the words are aligned by a diff.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from pathlib import Path

from graphcoref.data import LabelledDocument, MentionSpan
from graphcoref.errors import InputError
from graphcoref.formats.conll_keys import Block, read_blocks

KEY = "gold.CD.semeval.txt"
OUTPUT = "predict.CD.semeval.txt"
ORIGIN = f"{KEY} and {OUTPUT} come from https://github.com/chriswtanner/CRETE."

_BLOCK_NAME = re.compile(r"\((\d+)_(ecb|ecbplus)\).*")
_BRACKET = re.compile(r"-[LR][RSC]B-")
_PIECE = re.compile(r"[^\W_]+|[%$]")


@dataclass(frozen=True)
class Alignment:
    """The articles of a file's sub-topics, with the file's event mentions and chains."""

    documents: list[LabelledDocument]
    unaligned: list[tuple[str, str]]  # the sub-topic and the words of each mention left over

    @property
    def total(self) -> int:
        """The number of mentions in the file."""
        return sum(len(labelled.chains) for labelled in self.documents) + len(self.unaligned)


def find_file(folder: str | Path, name: str) -> Path | None:
    """`KEY` or `OUTPUT` in a folder, gzipped or not."""
    candidates = (Path(folder, name), Path(folder, f"{name}.gz"))
    return next((path for path in candidates if path.is_file()), None)


def read_yang2015(path: str | Path, corpus: Sequence[LabelledDocument]) -> Alignment:
    """Reads the key or the output, and finds its mentions in the articles of ECB+."""
    alignment = Alignment([], [])
    for name, block in read_blocks(path).items():
        named = _BLOCK_NAME.fullmatch(name)
        subtopic = named[1] + named[2] if named else name
        articles = [labelled for labelled in corpus if labelled.subtopic == subtopic]
        if not articles:
            raise InputError(f"{path}: the corpus has no sub-topic {subtopic}. Give all of ECB+.")
        articles.sort(key=lambda labelled: labelled.document.id)
        _align_block(block, articles, into=alignment)
    return alignment


def _align_block(block: Block, articles: list[LabelledDocument], *, into: Alignment) -> None:
    subtopic = articles[0].subtopic
    documents = [labelled.document for labelled in articles]
    tokens = [(n, span) for n, document in enumerate(documents) for span in document.tokens]
    matches = _match_words(block.words, [word for each in documents for word in each.words])
    found: list[dict[MentionSpan, str]] = [{} for _ in articles]
    for chain, mentions in block.chains.items():
        for first, last in mentions:
            covered = [tokens[match] for word in range(first, last + 1) for match in matches[word]]
            if covered and covered[0][0] == covered[-1][0]:
                (article, (start, _)), (_, (_, end)) = covered[0], covered[-1]
                if (span := MentionSpan(start, end, "event")) not in found[article]:
                    found[article][span] = f"{subtopic}/{chain}"
                    continue
            into.unaligned.append((subtopic, " ".join(block.words[first : last + 1])))
    for labelled, chains in zip(articles, found, strict=True):
        spans = tuple(sorted(chains, key=lambda span: (span.start, span.end)))
        document = replace(labelled.document, mentions=spans)
        labels = tuple(chains[span] for span in spans)
        into.documents.append(replace(labelled, document=document, chains=labels, validated=None))


def _match_words(theirs: Sequence[str], ours: Sequence[str]) -> defaultdict[int, list[int]]:
    """For each of their words, the indices of our words that hold the same letters."""
    their_pieces, their_owners = _pieces(theirs)
    our_pieces, our_owners = _pieces(ours)
    matches = defaultdict(list)
    for their_piece, our_piece in _match_pieces(their_pieces, our_pieces):
        matches[their_owners[their_piece]].append(our_owners[our_piece])
    return matches


def _pieces(words: Sequence[str]) -> tuple[list[str], list[int]]:
    """The runs of letters and digits, and the word of each. Punctuation differs too much."""
    pieces = [_PIECE.findall(_BRACKET.sub("", word)) for word in words]
    owners = [index for index, own in enumerate(pieces) for _ in own]
    return [piece for own in pieces for piece in own], owners


def _match_pieces(theirs: list[str], ours: list[str]) -> Iterator[tuple[int, int]]:
    for _, *bounds in SequenceMatcher(None, theirs, ours).get_opcodes():
        left, right = range(*bounds[:2]), range(*bounds[2:])
        # Equal letters count even where they are cut differently: "can not" and "cannot".
        if "".join(theirs[i] for i in left) == "".join(ours[i] for i in right):
            their_letters = (i for i in left for _ in theirs[i])
            our_letters = (i for i in right for _ in ours[i])
            yield from dict.fromkeys(zip(their_letters, our_letters, strict=True))
