"""Scores a parser from raw text: `python -m tests.parsers.score_pack FILE.conllu.gz [PARSER]`."""

import gzip
import io
import sys
import time
from itertools import pairwise
from pathlib import Path

from udtools import udeval

from graphcoref.data import Document
from graphcoref.parsers import load_parser


def raw_documents(conllu):
    """The treebank's text, with a blank line between paragraphs and nothing between sentences."""
    documents = []
    for line in conllu.split("\n"):
        if line.startswith("# newdoc"):
            documents.append([])
        elif line == "# newpar" or line.startswith("# newpar id"):
            documents[-1].append("\n\n")
        elif line.startswith("# text = "):
            documents[-1].append(line.removeprefix("# text = ") + " ")
    return [Document(str(number), "".join(parts)) for number, parts in enumerate(documents)]


def to_conllu(documents):
    lines = []
    for document in documents:
        parse = document.parse
        for start, end in pairwise(document.sentence_starts):
            for at in range(start, end):
                head = max(parse.heads[at] - start + 1, 0)
                word = [at - start + 1, document.words[at], parse.lemmas[at], parse.tags[at]]
                row = [*word, "_", "_", head, parse.relations[at], "_", "_"]
                lines.append("\t".join(map(str, row)))
            lines.append("")
    return "\n".join(lines) + "\n"


def score(path, name="compact"):
    """The official CoNLL 2018 F1 scores, and the speed once the models are loaded."""
    gold = gzip.decompress(Path(path).read_bytes()).decode()
    parser = load_parser(name)
    parser.parse([Document("warm-up", "Load the models.")])
    started = time.process_time()
    parsed = parser.parse(raw_documents(gold))
    speed = sum(len(document.tokens) for document in parsed) / (time.process_time() - started)
    sides = [udeval.load_conllu(io.StringIO(text), "-", {}) for text in (gold, to_conllu(parsed))]
    scores = udeval.evaluate(*sides)
    names = ("Words", "Sentences", "UPOS", "Lemmas", "UAS", "LAS")
    return {name: 100 * scores[name].f1 for name in names} | {"Words per CPU second": speed}


if __name__ == "__main__":
    for measure, value in score(*sys.argv[1:]).items():
        print(f"{measure}\t{value:.1f}")
