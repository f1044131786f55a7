import pytest

from graphcoref.errors import InputError
from graphcoref.formats import Corrections, MentionKey, read_corrections

HEADER = "relation,document_a,start_a,end_a,document_b,start_b,end_b\n"
A, B, C = MentionKey("a", 0, 4), MentionKey("b", 5, 9), MentionKey("7", 1, 2)


def read(tmp_path, content):
    (tmp_path / "fixes").write_text(content)
    return read_corrections(tmp_path / "fixes")


@pytest.mark.parametrize(
    "content",
    [
        HEADER + "must-link,a,0,4,b,5,9\ncannot-link,a,0,4,7,1,2\nmust-link,a,0,4,b,5,9\n",
        "Doc 1;Start 1;End 1;Doc 2;Start 2;End 2;Relation;Note\n"
        "a;0;4;b;5;9;Same;sure\n\na;0;4;7;1;2;DIFFERENT;\n",
        '{"relation": "must-link", "mentions": [["a", 0, 4], ["b", 5, 9]]}\n'
        '{"relation": "cannot_link", '
        '"mentions": [["a", 0, 4], {"document": 7, "start": 1, "end": 2}]}',
    ],
)
def test_every_form_gives_the_same_pairs(tmp_path, content):
    assert read(tmp_path, content) == Corrections(((A, B),), ((A, C),))


def test_a_contradiction_through_a_third_mention_names_every_pair(tmp_path):
    with pytest.raises(InputError) as refusal:
        read(tmp_path, HEADER + "must,a,0,4,b,5,9\nmust,7,1,2,b,5,9\ncannot,a,0,4,7,1,2\n")
    assert (
        "line 4: a[0:4] and 7[1:2] cannot be linked, yet these must be: "
        "a[0:4] and b[5:9] (line 2); b[5:9] and 7[1:2] (line 3)."
    ) in str(refusal.value)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HEADER + "must,a,0,4,b,5,9\ncannot,b,5,9,a,0,4", "cannot be linked"),
        (HEADER + "cannot,a,0,4,a,0,4", "from itself"),
        (HEADER + "maybe,a,0,4,b,5,9", "line 2: the relation is 'maybe'"),
        (HEADER + "must,a,0,4,b,5", "needs a document, a start and an end"),
        (HEADER + "must,a,4,0,b,5,9", "is empty"),
        ("must,a,0,4,b,5,9", "no header"),
    ],
)
def test_a_bad_correction_is_refused(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)
