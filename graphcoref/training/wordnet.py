"""Makes the sense files from WordNet 3.0: `python -m graphcoref.training.wordnet DICT_FOLDER`."""

import gzip
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from graphcoref.graphs.candidate.columns.synonyms import RELATIVES, SENSES, SYNONYMS

# WordNet's files of acts, messages, events, possessions, processes and states.
EVENT_NOUNS = (4, 10, 11, 21, 22, 26)
# Its pointers to a broader sense, a derived word, a verb's group, its effect and what it entails.
POINTERS = ("@", "+", "$", ">", "*")


def event_words(folder: Path) -> dict[str, list[list[str]]]:
    """Each event word's senses as a verb, then as a noun; usual first."""
    nouns = {row[0] for row in _rows(folder / "data.noun") if int(row[1]) in EVENT_NOUNS}
    senses: defaultdict[str, list[list[str]]] = defaultdict(lambda: [[], []])
    for column, part in enumerate(["verb", "noun"]):
        for row in _rows(folder / f"index.{part}"):
            offsets = [at for at in row[-int(row[2]) :] if part == "verb" or at in nouns]
            # Of phrases, only two-word verbs such as "gun down" are triggers.
            if offsets and row[0].count("_") <= (part == "verb"):
                senses[row[0]][column] = [part[0] + offset for offset in offsets[:SENSES]]
    return dict(sorted(senses.items()))


def relatives(folder: Path) -> dict[str, list[str]]:
    """The senses that each sense of a verb or a noun points to."""
    found = {}
    for part in ("verb", "noun"):
        for row in _rows(folder / f"data.{part}"):
            first = 5 + 2 * int(row[3], 16)
            pointers = (row[at : at + 3] for at in range(first, first + 4 * int(row[first - 1]), 4))
            found[part[0] + row[0]] = [of + at for sign, at, of in pointers if sign in POINTERS]
    return found


def main(folder: Path) -> None:
    """Writes a line for each word, and one for each sense. Senses are numbered from 1."""
    words, related = event_words(folder), relatives(folder)
    used = dict.fromkeys(sense for columns in words.values() for each in columns for sense in each)
    numbers = {sense: str(number) for number, sense in enumerate(used, start=1)}

    def numbered(senses: Iterable[str]) -> str:
        return " ".join(numbers[sense] for sense in dict.fromkeys(senses) if sense in numbers)

    _write(SYNONYMS, ("\t".join([word, *map(numbered, each)]) for word, each in words.items()))
    _write(RELATIVES, (numbered(related[sense]) for sense in numbers))


def _rows(path: Path) -> list[list[str]]:
    return [line.split() for line in path.read_text().splitlines() if not line.startswith(" ")]


def _write(path: Path, lines: Iterable[str]) -> None:
    path.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
