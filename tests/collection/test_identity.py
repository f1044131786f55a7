import hashlib
from dataclasses import replace

import pytest

from graphcoref import Document, Index
from graphcoref.collection.identity import content_key
from graphcoref.config import Config
from graphcoref.data import MentionSpan
from graphcoref.model.constraints import find_constraints
from tests.collection.index.helpers import resolver

FELL = MentionSpan(7, 11, "event")
MONDAY = Document("a", "Shares fell today.", "2024-03-04", {"title": "Down"}, mentions=(FELL,))
OTHERS = [replace(MONDAY, id="b", date="2024-03-05"), replace(MONDAY, id="b", meta={"title": "Up"})]


def test_a_key_is_spelled_as_in_the_first_release():
    span = "MentionSpan(start=7, end=11, kind='event', type=None, spans=())"
    spelled = f"('Shares fell today.', None, None, [{span}])"
    assert content_key(MONDAY) == hashlib.sha256(spelled.encode()).hexdigest()


@pytest.mark.parametrize("other", OTHERS)
@pytest.mark.parametrize("dated", [False, True])
def test_date_and_title_count_only_for_a_model_that_reads_them(other, dated):
    assert (content_key(MONDAY, dated=dated) != content_key(other, dated=dated)) is dated
    copies = find_constraints([MONDAY, other], None, across_documents=True, dated=dated).joined
    assert len(copies) == (not dated)


def test_an_index_reads_a_text_again_under_another_date_and_knows_both(tmp_path, monkeypatch):
    monkeypatch.setattr(Config, "reads_dates", True)
    index = Index(tmp_path, resolver())
    index.add([MONDAY], threshold=1)
    index.add(OTHERS[:1], threshold=1)
    assert len(index.export().events) == 2
    assert index.add([MONDAY, OTHERS[0]]).unchanged == 2
