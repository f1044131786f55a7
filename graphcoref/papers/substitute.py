"""Writes a spaCy model's word vectors as the text file that the papers' configs look for."""

import argparse
import sys
from pathlib import Path

import spacy

from graphcoref.errors import GraphcorefError, ModelError
from graphcoref.files import replacing
from graphcoref.papers.features.vector_files import WORDS, vectors_folder


def write_vectors(model: str, path: Path) -> int:
    """Writes the lower-case words, as in the uncased GloVe of the thesis, and counts them."""
    try:
        vocabulary = spacy.load(model).vocab
    except OSError:
        raise ModelError(f"{model}: not installed. Run: python -m spacy download {model}") from None
    vectors = vocabulary.vectors
    rows = {vocabulary.strings[key]: row for key, row in vectors.key2row.items()}
    words = [word for word in rows if word.split() == [word.lower()]]
    if not words:
        raise ModelError(f"{model}: has no word vectors. Use en_core_web_lg.")
    numbers = " %.3f" * vectors.shape[1] + "\n"
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        for word in words:
            file.write(word + numbers % tuple(vectors.data[rows[word]].tolist()))
    return len(words)


def main() -> None:
    """Runs the command."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", nargs="?", default="en_core_web_lg", help="a name or a folder")
    parser.add_argument("-o", "--output", type=Path, default=vectors_folder() / WORDS)
    options = parser.parse_args()
    if options.output.exists():
        parser.error(f"{options.output} exists. Remove it, or name another file with -o.")
    try:
        print(f"{write_vectors(options.model, options.output):,} words in {options.output}")
    except GraphcorefError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
