import gzip
import json
import subprocess
import sys
from datetime import date, datetime

import numpy as np
import pytest

from graphcoref import Document, Index
from graphcoref.cli.main import main
from graphcoref.collection.index import additions, stories
from graphcoref.collection.index.database import FILE
from graphcoref.data import MentionSpan
from graphcoref.errors import InputError
from tests.collection.index.helpers import demo, resolver
from tests.conftest import ROOT


def report(name, text, status):
    start = text.index("Zenith")
    verb = MentionSpan(text.rindex(" ", 0, start - 1) + 1, start - 1, "event", status=status)
    spans = (MentionSpan(0, 4, "entity"), verb, MentionSpan(start, start + 6, "entity"))
    return Document(name, text, mentions=spans)


def test_a_new_source_that_denies_a_known_event_changes_its_status(tmp_path, capsys):
    index = Index(tmp_path, resolver())
    index.add([report("a", "Acme bought Zenith.", "stated")])
    link = {"relation": "must-link", "mentions": [("a", 5, 11), ("b", 13, 16)]}
    index.add([report("b", "Acme did not buy Zenith.", "negated")], corrections=[link])
    assert main(["index", "changes", str(tmp_path), "--about", "acme", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    (update,) = found["updates"]
    assert (found["documents"], found["new_events"], update["new_documents"]) == (["b"], [], ["b"])
    assert (update["earlier_status"], update["status"]) == ("stated", "disputed")
    assert main(["index", "changes", str(tmp_path)]) == 0
    assert "was stated, now disputed" in " ".join(capsys.readouterr().out.split())


def test_changes_are_those_of_the_last_addition_or_of_all_since_a_day(tmp_path, monkeypatch):
    index, articles = Index(tmp_path, resolver()), demo()
    batches = {4: articles[:1], 5: articles[-1:], 6: articles[1:2], 7: articles[1:2]}
    for day, batch in batches.items():
        monkeypatch.setattr(additions, "_now", datetime(2024, 3, day, 9).astimezone)
        index.add(batch)

    last, since = index.changes(), index.changes(date(2024, 3, 5))
    assert [each.id for each in last.documents] == [articles[1].id]
    assert last.since.startswith("2024-03-06") and not last.new_stories and last.updates
    assert {m.document for event in last.new_events for m in event.mentions} == {articles[1].id}
    assert [story.documents for story in since.new_stories] == [(articles[-1].id,)]
    assert not index.changes("2024-03-06T10:00").documents
    with pytest.raises(InputError, match="could be two"):
        index.changes("03/04/2024")


def test_story_ids_outlast_growth_merges_splits_and_removals(tmp_path, monkeypatch):
    index = Index(tmp_path, resolver())

    def add(names, **groups):
        monkeypatch.setattr(
            stories, "group_articles", lambda held, usage: np.array([groups[x.id] for x in held])
        )
        index.add([{"id": name, "text": f"Acme sold plant {name}."} for name in names])
        return {"".join(sorted(each.documents)): each.id for each in index.export().stories}

    assert add("abc", a=1, b=1, c=2) == {"ab": "st1", "c": "st2"}
    assert add("de", a=2, b=2, c=1, d=1, e=1) == {"ab": "st1", "cde": "st2"}
    assert add("f", a=1, b=1, c=1, d=1, e=1, f=2) == {"abcde": "st2", "f": "st3"}
    assert index.find("st1") == "st2"
    index.remove("f")
    assert add("g", a=2, b=1, c=1, d=1, e=1, g=3) == {"a": "st4", "bcde": "st2", "g": "st5"}
    with pytest.raises(InputError, match="removed"):
        index.find("st3")


@pytest.fixture
def first_release(tmp_path):
    stored = ROOT / "tests/stored/index-1.sqlite.gz"
    (tmp_path / FILE).write_bytes(gzip.decompress(stored.read_bytes()))
    return tmp_path


def test_an_index_of_the_first_release_is_all_new_and_takes_rules(first_release, capsys):
    index = Index(first_release)
    before = index.export()
    assert main(["index", "changes", str(first_release)]) == 0
    assert "all of its articles count as new" in capsys.readouterr().err
    assert len(index.changes().new_events) == len(before.events)
    assert not index.changes("2020-01-01").documents
    index.correct([{"relation": "rename", "names": ["Acme"], "to": "Acme Holdings"}])
    assert "Acme Holdings" in [chain.name for chain in index.export().entities]


def test_reading_an_index_loads_no_torch(first_release):
    program = (
        "import sys; from graphcoref.cli.main import main\n"
        "codes = [main(['index', each, sys.argv[1]]) for each in ('list', 'export', 'changes')]\n"
        "sys.exit(any(codes) or 'torch' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program, first_release], check=True, capture_output=True)
