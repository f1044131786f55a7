import pytest

from graphcoref.errors import InputError
from graphcoref.formats.yang2015 import read_yang2015
from tests.evaluation.helpers import article

ARTICLES = [
    article("26_1ecb", "Police raided the bar ( again ) .", subtopic="26ecb"),
    article("26_10ecb", "Police raided a shop .\nThey cannot check - in .", subtopic="26ecb"),
]


@pytest.fixture
def key(tmp_path):
    words = (
        "Police raided/1 a shop . They can not check-in/2 . "
        "Police raided/1 the bar -LRB- again -RRB- . Vanished/3"
    )
    rows = [word.partition("/") for word in words.split()]
    lines = [f"26_ecb 0 0 {word} {f'({chain})' if chain else '-'}" for word, _, chain in rows]
    path = tmp_path / "key"
    path.write_text("\n".join(["#begin document (26_ecb); part 000", *lines, "#end document"]))
    return path


def test_mentions_are_found_despite_other_tokens_and_the_rest_reported(key):
    alignment = read_yang2015(key, ARTICLES)
    assert [
        (each.document.id, each.document.text[span.start : span.end], chain)
        for each in alignment.documents
        for span, chain in zip(each.document.mentions, each.chains, strict=True)
    ] == [
        ("26_10ecb", "raided", "26ecb/1"),
        ("26_10ecb", "check - in", "26ecb/2"),
        ("26_1ecb", "raided", "26ecb/1"),
    ]
    assert (alignment.unaligned, alignment.total) == ([("26ecb", "Vanished")], 4)


def test_a_corpus_that_lacks_a_subtopic_is_refused(key):
    with pytest.raises(InputError, match="no sub-topic 26ecb"):
        read_yang2015(key, [])
