import json
import shutil
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphcoref.data import Document, MentionSpan, Parse
from graphcoref.errors import ConfigError, GraphcorefWarning, InputError, ModelError
from graphcoref.files import PACKAGE
from graphcoref.graphs.dependency.roles.finding import find_roles
from graphcoref.parsers import load_parser
from graphcoref.parsers.compact import COMPACT_PACK


@pytest.fixture(scope="module")
def parser():
    return load_parser()


@pytest.fixture
def pack(tmp_path):
    return shutil.copytree(COMPACT_PACK, tmp_path / "stanza_resources")


def parse(parser, text, **fields):
    return parser.parse([Document("d", text, **fields)])[0]


def assert_one_tree_a_sentence(document):
    heads = document.parse.heads
    assert len(heads) == len(document.parse.lemmas) == len(document.tokens)
    for start, end in pairwise(document.sentence_starts):
        assert heads[start:end].count(-1) == 1
        for token in range(start, end):
            path = set()
            while token != -1:
                assert start <= token < end and token not in path
                path.add(token)
                token = heads[token]


def test_a_plain_sentence_gets_its_textbook_parse(parser):
    assert parse(parser, "The company bought two factories.").parse == Parse(
        lemmas=("the", "company", "buy", "two", "factory", "."),
        tags=("DET", "NOUN", "VERB", "NUM", "NOUN", "PUNCT"),
        heads=(1, 2, -1, 4, 2, 2),
        relations=("det", "nsubj", "root", "nummod", "obj", "punct"),
    )


@pytest.mark.parametrize(
    ("text", "trigger"),
    [
        ("Acme bought Zenith.", "bought"),
        ("Zenith was bought by Acme.", "bought"),
        ("Acme's purchase of Zenith closed.", "purchase"),
    ],
)
def test_the_pack_parses_well_enough_for_roles(parser, text, trigger):
    mentions = [
        MentionSpan(text.index(word), text.index(word) + len(word), kind)
        for word, kind in [(trigger, "event"), ("Acme", "entity"), ("Zenith", "entity")]
    ]
    assert find_roles(parse(parser, text), mentions) == [(0, 1, "agent"), (0, 2, "patient")]


@pytest.mark.parametrize("case", [str.title, str.upper])
def test_a_capitalised_headline_is_parsed_as_in_sentence_case(parser, case):
    headline, body = "Acme buys Zenith in record deal", "\n\nIt paid for Zenith in cash."
    assert parse(parser, case(headline) + body).parse == parse(parser, headline + body).parse


def test_unknown_words_get_lemmas(parser):
    lemmas = parse(parser, "Bombings and carjackings have traumatized them.").parse.lemmas
    assert lemmas[:5] == ("bombing", "and", "carjacking", "have", "traumatize")


def test_empty_documents_keep_their_places(parser):
    parsed = parser.parse([Document("a", ""), Document("b", "Go"), Document("c", " \n")])
    assert [(d.id, len(d.parse.heads)) for d in parsed] == [("a", 0), ("b", 1), ("c", 0)]
    assert parser.parse([]) == []


def test_given_tokens_and_parses_are_kept(parser):
    sentences = (((0, 8), (9, 14)), ())
    document = parse(parser, "New York grew.", sentences=sentences)
    assert document.sentences == sentences
    odd = replace(document, parse=Parse(("a", "b"), ("X", "X"), (-1, 0), ("root", "dep")))
    assert parser.parse([odd]) == [odd]
    with pytest.raises(InputError, match="no sentences"):
        parser.parse([replace(odd, sentences=None)])


def test_tokens_are_split_at_given_mentions(parser):
    document = parse(parser, "AcmeZenith grew", mentions=(MentionSpan(4, 10, "entity"),))
    assert document.words == ["Acme", "Zenith", "grew"]


def test_quotes_and_line_breaks_do_not_change_the_parse(parser):
    clean = parse(parser, "\"It isn't Acme's fault,\" the chief said.")
    assert parse(parser, "“It isn’t Acme’s\r\nfault,” the\u00a0chief said.").parse == clean.parse


def test_a_very_long_sentence_is_one_whole_tree(parser):
    document = parse(parser, "the firm bought a mill and " * 200)
    assert [len(sentence) for sentence in document.sentences] == [1200]
    assert_one_tree_a_sentence(document)


@pytest.mark.filterwarnings("ignore::graphcoref.errors.GraphcorefWarning")
@given(text=st.text(st.characters() | st.sampled_from(" .\n\ud800\u00ad_")))
def test_any_text_gives_trees(parser, text):
    assert_one_tree_a_sentence(parse(parser, text))


def test_one_warning_names_the_foreign_documents(parser):
    texts = {
        "german": "Die Firma hat das Werk gekauft und wird es nicht mit Verlust verkaufen.",
        "english": "The firm bought the plant.",
        "russian": "Компания купила завод в понедельник.",
    }
    with pytest.warns(GraphcorefWarning, match="^german, russian: ") as caught:
        parser.parse([Document(*item) for item in texts.items()])
    assert len(caught) == 1


def test_official_models_load_from_stanzas_folder_and_match_the_fast_route(
    parser, pack, monkeypatch
):
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(pack))
    paths = sorted((PACKAGE / "demo" / "articles").glob("*.txt"))
    documents = [Document(path.name, path.read_text(encoding="utf-8")) for path in paths]
    assert load_parser("stanza").parse(documents) == parser.parse(documents)


def test_another_language_loads_and_is_not_warned_about(pack, monkeypatch, recwarn):
    (pack / "en").rename(pack / "de")
    index = pack / "resources.json"
    index.write_text(index.read_text().replace('"en"', '"de"'))
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(pack))
    document = parse(load_parser("stanza:de"), "Sie hat z.B. das Werk und nicht das Haus.")
    assert "z.B." in document.words
    assert not [caught for caught in recwarn if caught.category is GraphcorefWarning]


def test_a_language_may_go_by_one_of_stanzas_aliases(pack, monkeypatch):
    index = pack / "resources.json"
    index.write_text(json.dumps(json.loads(index.read_text()) | {"english": {"alias": "en"}}))
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(pack))
    document = parse(load_parser("stanza:english"), "Acme didn't win.")
    assert document.parse.lemmas == ("Acme", "do", "not", "win", ".")


def test_the_networks_stay_on_the_cpu_where_stanza_would_pick_a_gpu(monkeypatch):
    monkeypatch.setattr("stanza.pipeline.core.default_device", lambda: "meta")
    assert parse(load_parser(), "Acme bought Zenith.").parse.heads == (1, -1, 1, 1)


def test_absent_models_are_refused_with_the_command_that_fetches_them(tmp_path, monkeypatch):
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path))
    with pytest.raises(ModelError, match=r"stanza.download\('fr'\)"):
        parse(load_parser("stanza:fr"), "Bonjour")


def test_a_damaged_pack_changes_the_fingerprint_and_is_refused(parser, pack):
    assert load_parser(str(pack)).fingerprint == parser.fingerprint
    assert load_parser(str(pack / "en")).fingerprint == parser.fingerprint
    tagger = pack / "en" / "pos" / "compact.pt"
    tagger.write_bytes(tagger.read_bytes()[:1000])
    assert load_parser(str(pack)).fingerprint != parser.fingerprint
    with pytest.raises(ModelError, match="cannot load"):
        parse(load_parser(str(pack)), "Hello")


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(ConfigError, match='Did you mean "compact"'):
        load_parser("compcat")


def test_choosing_a_parser_loads_no_heavy_library():
    script = (
        "import sys; from graphcoref.parsers import load_parser; load_parser().fingerprint;"
        "assert not {'torch', 'stanza', 'spacy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_pack_is_small():
    assert sum(path.stat().st_size for path in COMPACT_PACK.rglob("*")) < 15_000_000
