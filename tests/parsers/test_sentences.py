import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphcoref.files import PACKAGE
from graphcoref.parsers.sentences import split_sentences
from graphcoref.parsers.spelling import straighten

ARTICLES = sorted((PACKAGE / "demo" / "articles").glob("*.txt"))


def split(text, **options):
    sentences = split_sentences(text, **options)
    return [" ".join(straighten(text[a:b]) for a, b in sentence) for sentence in sentences]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        (" \n\u200b\n", []),
        ("Acme's chief didn't go.", ["Acme 's chief did n't go ."]),
        ("A well-known co-founder", ["A well - known co-founder"]),
        ('He left. "Why?" she asked.', ["He left .", '" Why ? " she asked .']),
        ('"It is over." Lund left.', ['" It is over . "', "Lund left ."]),
        ('" It is over . " He left . " Go . "', ['" It is over . "', "He left .", '" Go . "']),
        ("Sgt. Lund met J. Doe in the U.S. Army.", ["Sgt. Lund met J. Doe in the U.S. Army ."]),
        ("It bought Acme Inc. The deal closed.", ["It bought Acme Inc.", "The deal closed ."]),
        ("Mr . Lund is No . 2 .", ["Mr . Lund is No . 2 ."]),
        ("Acme buys Zenith\n\nit was cheap", ["Acme buys Zenith", "it was cheap"]),
        ("Acme wins\nZenith lost on Monday.", ["Acme wins", "Zenith lost on Monday ."]),
        ("Acme wins a long fight\nIt paid.", ["Acme wins a long fight", "It paid ."]),
        ("The board has bought\nZenith too.", ["The board has bought Zenith too ."]),
    ],
)  # fmt: skip
def test_text_is_split_as_a_reader_would(text, expected):
    assert split(text) == expected


@pytest.mark.parametrize("width", [30, 40, 60, 72, 80])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_wrapping_and_line_endings_change_nothing(width, newline):
    assert ARTICLES
    for path in ARTICLES:
        text = path.read_text(encoding="utf-8")
        wrapped = "\n\n".join(textwrap.fill(part, width) for part in text.split("\n\n"))
        assert split(wrapped.replace("\n", newline)) == split(text), path.name


@pytest.mark.parametrize("width", [72, 80, 10_000])
def test_a_headline_needs_no_blank_line_below_it(width):
    for path in ARTICLES:
        text = path.read_text(encoding="utf-8")
        headline, body = text.split("\n\n")
        assert split(f"{headline}\n{textwrap.fill(body, width)}") == split(text), path.name


def test_curly_quotes_change_nothing():
    assert split("“Acme’s won’t do.” ‘No.’") == split("\"Acme's won't do.\" 'No.'")


def test_given_mentions_cover_whole_tokens_of_one_sentence():
    text = "The anti-Acme group met Yahoo! Japan."
    assert split(text, mentions=[(9, 13), (24, 36)]) == ["The anti- Acme group met Yahoo ! Japan ."]


def test_a_language_that_spacy_lacks_gets_general_rules():
    assert split("Ib ob. Peb plaub.", language="hmn") == ["Ib ob .", "Peb plaub ."]


@given(st.text(st.characters() | st.sampled_from(" \r\n.\"'-\u00a0\u2009\u0301\ud800😀aA")))
def test_tokens_are_in_order_and_hold_every_visible_character(text):
    tokens = [token for sentence in split_sentences(text) for token in sentence]
    covered = [at for start, end in tokens for at in range(start, end)]
    assert all(start < end for start, end in tokens)
    assert covered == sorted(set(covered))
    assert not any(text[at].isspace() for at in covered)
    assert {at for at, c in enumerate(text) if c.isprintable() and c != " "} <= set(covered)
