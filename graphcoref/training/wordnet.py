"""Makes the synonym list from WordNet 3.0: `python -m graphcoref.training.wordnet DICT_FOLDER`."""

import gzip
import sys
from collections import defaultdict
from pathlib import Path

from graphcoref.evidence.synonyms import SENSES, SYNONYMS

# WordNet's files of acts, messages, events, possessions, processes and states.
EVENT_NOUNS = (4, 10, 11, 21, 22, 26)


def synonym_lines(folder: Path) -> list[str]:
    """A line for each event word: the word, its senses as a verb, then as a noun; usual first."""
    nouns = {row[0] for row in _rows(folder / "data.noun") if int(row[1]) in EVENT_NOUNS}
    senses: defaultdict[str, list[list[str]]] = defaultdict(lambda: [[], []])
    for column, part in enumerate(["verb", "noun"]):
        for row in _rows(folder / f"index.{part}"):
            offsets = [at for at in row[-int(row[2]) :] if part == "verb" or at in nouns]
            # Of phrases, only two-word verbs such as "gun down" are triggers.
            if offsets and row[0].count("_") <= (part == "verb"):
                senses[row[0]][column] = [part[0] + offset for offset in offsets[:SENSES]]

    numbers: dict[str, str] = {}

    def numbered(column: list[str]) -> str:
        return " ".join(numbers.setdefault(sense, str(len(numbers) + 1)) for sense in column)

    return ["\t".join([word, *map(numbered, columns)]) for word, columns in sorted(senses.items())]


def _rows(path: Path) -> list[list[str]]:
    return [line.split() for line in path.read_text().splitlines() if not line.startswith(" ")]


if __name__ == "__main__":
    SYNONYMS.write_bytes(
        gzip.compress("\n".join(synonym_lines(Path(sys.argv[1]))).encode(), mtime=0)
    )
