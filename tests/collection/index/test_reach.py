"""Additions to an index of which they load only a part."""

import shutil
from collections import Counter

import numpy as np
import pytest

from graphcoref import Index
from graphcoref.collection.index import contents, editing, neighbours, reach, stories
from graphcoref.collection.index.database import reading, set_setting, writing
from graphcoref.collection.index.numbering import chain_id
from graphcoref.errors import GraphcorefWarning
from tests.collection.index.helpers import chain_of, chains, key, resolver
from tests.collection.test_name_rules import chain_ids, different, marked, same

OTHERS = [
    "[Heavy snow] {closed} [the mountain passes], stranding lorries.",
    "[Tarn United] {won} [the cup final] after penalties.",
    "[Wheat prices] {fell} as harvests beat forecasts.",
    "[Astronomers] {found} [a comet] beyond Neptune.",
    "[Nurses] {began} [a strike] over pay.",
    "[A gallery] {returned} [stolen bronzes] quietly.",
]
STORED = {
    "bridge": "Mayor [Ana Ruiz] {opened} the harbour bridge in Lima. [She] thanked its builders.",
    "budget": "[Ana Ruiz] {vetoed} the schools budget, angering teachers.",
    "plant": "[Zephyr Labs] {opened} a battery plant and will hire 200 chemists.",
    "court": "[Nimbus Group] {lost} a patent case before three judges.",
    "kites": "[Nimbus Group] {sells} kites to children.",
    **{f"other{number}": text for number, text in enumerate(OTHERS)},
}


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("filled")
    Index(folder, resolver()).add([marked(*item) for item in STORED.items()])
    return folder


@pytest.fixture
def index(filled, tmp_path, monkeypatch):
    for name in ("NEIGHBOURS", "NEARBY"):
        monkeypatch.setattr(reach, name, 1)
    return Index(shutil.copytree(filled, tmp_path / "index"), resolver())


def add(index, text, monkeypatch):
    """Adds an article, and returns the ids of the stored ones that were loaded for it."""
    loaded, real = set(), editing.load_chains
    with monkeypatch.context() as patches:
        patches.setattr(
            editing, "load_chains", lambda db, es: loaded.update(e.id for e in es) or real(db, es)
        )
        index.add([marked("new", text)])
    assert_lookups_agree(index)
    return loaded - {"new"}


def assert_lookups_agree(index):
    result = index.export()
    with reading(index.folder) as database:
        listed = database.execute("SELECT number, chain, name FROM mentions").fetchall()
        uses = {(chain, name): n for chain, name, n in database.execute("SELECT * FROM uses")}
    assert {f"m{n}": chain_id(code) for n, code, _ in listed} == {
        mention.id: mention.chain for mention in result.mentions
    }
    assert uses == Counter(row[1:] for row in listed)
    assert len(result.links) == len(result.mentions) - len(result.chains)


def test_an_addition_loads_its_neighbours_and_leaves_the_other_chains_alone(index, monkeypatch):
    before = chain_of(index.export())
    loaded = add(index, "[Astronomers] {discovered} [a comet] beyond Neptune.", monkeypatch)
    assert loaded == {"other3"}
    result = index.export()
    assert before.items() < chain_of(result).items()
    assert len(chain_ids(result, "found", "discovered")) == 1
    assert {"other3", "new"} in [set(story.documents) for story in result.stories]


def test_a_name_joins_its_chain_in_articles_that_are_no_neighbours(index, monkeypatch):
    monkeypatch.setattr(neighbours, "MIN_SIMILARITY", 2)
    loaded = add(index, "Mayor [Ana Ruiz] {visited} a hospital in Lima.", monkeypatch)
    assert loaded == {"bridge", "budget"}
    result = index.export()
    [new] = [each for each in result.mentions if each.document == "new" and each.kind == "entity"]
    assert sum(mention.chain == new.chain for mention in result.mentions) > 1


def test_a_merge_reaches_the_articles_that_were_not_loaded(index, monkeypatch):
    first, second = (
        "[Orla Mill] {burned} down on Monday, firefighters said.",
        "[Orla Mill] {burned} down on Monday, said firefighters.",
    )
    far = [name for name in STORED if name.startswith("other")][:5]
    places = {m.document: key(m) for m in index.export().mentions if m.kind == "event"}
    index.add([marked("a", first), marked("b", second)], threshold=1)
    before = index.export()
    places |= {m.document: key(m) for m in before.mentions if m.text == "burned"}
    pairs = [("a", name) for name in far[:2]] + [("b", name) for name in far[2:]]
    index.correct([{"relation": "must-link", "mentions": [places[a], places[b]]} for a, b in pairs])
    with writing(index.folder) as database:  # a corrected article would be loaded
        set_setting(database, "corrections", [])
    short, long = (chain_of(index.export())[places[name]] for name in "ab")
    assert short != long

    for name in ("NEIGHBOURS", "NEARBY"):
        monkeypatch.setattr(reach, name, 2)
    loaded = add(index, "[Orla Mill] {burned} down Monday, firefighters said.", monkeypatch)
    assert loaded == {"a", "b"}
    assert {chain_of(index.export())[places[name]] for name in ["a", "b", *far]} == {long}
    assert index.find(short) == long


def test_rules_hold_for_articles_that_are_no_neighbours(index, monkeypatch):
    with pytest.warns(GraphcorefWarning, match='reads "Ana M. Ruiz"'):
        index.correct([same("Zephyr Labs", "Nimbus Group"), different("Ana Ruiz", "Ana M. Ruiz")])
    monkeypatch.setattr(reach, "namesakes", lambda *_: ())
    text = "Mayor [Ana M. Ruiz] {opened} the harbour bridge in Lima with [Zephyr Labs]."
    assert not any(name.startswith("other") for name in add(index, text, monkeypatch))
    result = index.export()
    assert len(chain_ids(result, "Zephyr Labs", "Nimbus Group")) == 1
    assert chain_ids(result, "Ana Ruiz").isdisjoint(chain_ids(result, "Ana M. Ruiz"))


def test_a_pair_of_mentions_stays_corrected(index, monkeypatch):
    one, other = (key(each) for each in index.export().mentions if each.text == "Nimbus Group")
    index.correct([{"relation": "cannot-link", "mentions": [one, other]}])
    add(index, "[Nimbus Group] {lost} a patent case, and [Nimbus Group] sells kites.", monkeypatch)
    found = chain_of(index.export())
    assert found[one] != found[other]


def test_a_copy_joins_its_original_even_if_no_search_finds_it(index, monkeypatch):
    monkeypatch.setattr(neighbours, "MIN_SIMILARITY", 2)
    count = len(index.export().chains)
    assert add(index, OTHERS[2], monkeypatch) == {"other2"}
    assert len(index.export().chains) == count


def test_order_and_ids_within_an_addition_change_no_chain(index, tmp_path):
    texts = ["[Ana Ruiz] {opened} a bridge.", "[Nimbus Group] {lost} a patent case."]
    other = Index(shutil.copytree(index.folder, tmp_path / "other"), resolver())
    index.add(map(marked, "xy", texts))
    other.add(map(marked, "xy", texts[::-1]))
    swap = {"x": "y", "y": "x"}
    assert chains(index.export()) == {
        frozenset(place._replace(document=swap.get(place[0], place[0])) for place in chain)
        for chain in chains(other.export())
    }


def test_a_removed_article_leaves_the_lookups(index, monkeypatch):
    def lookups():
        with reading(index.folder) as database:
            tables = ("postings", "mentions", "uses", "worded", "stories", "spread", "readings")
            return [database.execute(f"SELECT * FROM {name}").fetchall() for name in tables]

    index.correct([same("Zephyr Labs", "Nimbus Group")])
    before = lookups()
    add(index, "[Zephyr Labs] {hired} a quokka.", monkeypatch)
    assert all(old != new for old, new in zip(before, lookups(), strict=True))
    index.remove("new")
    assert lookups() == before


def test_a_search_ranks_the_most_alike_first(index):
    with reading(index.folder) as database:
        ids = {entry.rank: entry.id for entry in contents.entries(database)}
        [found] = neighbours.nearest(database, [contents.entry_of(database, "court")])
    assert [ids[rank] for rank in found] == ["court", "kites"]


def test_a_merge_of_stories_reaches_the_articles_that_were_not_loaded(index, monkeypatch):
    def add(names, group, neighbours):
        monkeypatch.setattr(reach, "surroundings", lambda *_: (neighbours, set(neighbours or ())))
        monkeypatch.setattr(
            stories, "group_articles", lambda held, usage: np.array([group(x.id) for x in held])
        )
        index.add([marked(name, f"[Acme] {{sold}} plant {name}.") for name in names])
        return {each.id: each.story for each in index.export().documents}

    before = add("x", lambda name: 1 if name.startswith("other") else 2 + (name == "x"), None)
    with reading(index.folder) as database:
        ranks = {contents.entry_of(database, name).rank for name in ("other0", "court")}
    monkeypatch.setattr(stories, "LATEST", 0)
    after = add("y", lambda _: 1, ranks)
    assert after == dict.fromkeys([*STORED, "y"], before["other0"]) | {"x": before["x"]}
    assert index.find(before["court"]) == before["other0"]


def test_a_sample_of_a_story_cannot_split_it():
    # Stories 1 and 2 have four and two articles here, and the last article is new.
    groups, old = [7, 7, 7, 8, 5, 6, 8], [1, 1, 1, 1, 2, 2]
    assert stories._unsplit(groups, old, {1}) == [7, 7, 7, 7, 5, 6, 7]
