import pytest

from graphcoref.data import Document
from graphcoref.graphs.candidate.columns.quotations import find_quotations
from graphcoref.parsers import load_parser


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("“We won,” Ana Ruiz said. “It was hard.”", [("We", "Ruiz"), ("It", "Ruiz")]),
        ('"We won," said the coach.', [("We", "coach")]),
        ('Diaz left. Ruiz told Diaz: "Stay here."', [("Stay", "Ruiz")]),
        ('Ruiz said: "We won.\n\n"It was hard."\n\nDiaz left.', [("We", "Ruiz"), ("It", "Ruiz")]),
        ('"No," Ruiz said.\n\n"Yes," Diaz said.', [("No", "Ruiz"), ("Yes", "Diaz")]),
        ('"Nobody knows."', [("Nobody", None)]),
        ("The board is 12” wide.", []),
    ],
)
def test_quotations_get_their_speakers(text, expected):
    [document] = load_parser().parse([Document("d", text)])
    found = [
        (document.words[tokens[1]], None if speaker is None else document.words[speaker])
        for tokens, speaker in find_quotations(document)
    ]
    assert found == expected
