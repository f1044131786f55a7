import pytest

from graphcoref.errors import InputError
from graphcoref.formats import Corrections, MentionKey, NameRule, read_corrections

HEADER = "relation,document_a,start_a,end_a,document_b,start_b,end_b\n"
NAMES = "relation,name_a,name_b,to\n"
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


@pytest.mark.parametrize(
    "content",
    [
        NAMES + "same,737,Max,\ndifferent,Ana Ruiz,Ana M. Ruiz,\nrename,Max,,Boeing 737\n",
        '{"relation": "same", "names": [737, "Max"], "note": "sure"}\n'
        '{"relation": "different", "names": ["Ana Ruiz", "Ana M. Ruiz"]}\n'
        '{"relation": "rename", "names": "Max", "to": "Boeing 737"}',
    ],
)
def test_every_form_gives_the_same_rules(tmp_path, content):
    assert read(tmp_path, content).rules == (
        NameRule("same", ("737", "Max")),
        NameRule("different", ("Ana Ruiz", "Ana M. Ruiz")),
        NameRule("rename", ("Max",), "Boeing 737"),
    )


def test_a_contradiction_through_a_third_name_names_every_rule(tmp_path):
    with pytest.raises(InputError) as refusal:
        read(tmp_path, NAMES + "same,Acme,Orbis,\ndifferent,Acme,Tarn,\nsame,Tarn,ORBIS,\n")
    assert (
        'line 3: "Acme" and "Tarn" cannot be linked, yet these must be: '
        '"Acme" and "Orbis" (line 2); "ORBIS" and "Tarn" (line 4).'
    ) in str(refusal.value)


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
        (NAMES + "same,Acme,,", "needs two names"),
        (NAMES + "same,,,", "it has no pair"),
        (NAMES + "rename,Acme,,", "the new name is missing"),
        (NAMES + "different,the Acme,ACME's,", "from itself"),
        (NAMES + "rename,Acme,,A\nrename,acme,,B", r'line 3.*"Acme" is renamed "A" \(line 2\)'),
        (NAMES + "rename,A,,X\nrename,B,,Y\nsame,A,B,", r'are one: "A" and "B" \(line 4\)'),
        ('{"relation": "same", "names": ["Acme", null]}', "a name is empty"),
    ],
)
def test_a_bad_correction_is_refused(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)
