import csv
import io
import json
from collections import defaultdict
from dataclasses import replace
from unittest.mock import patch

import jsonschema
import networkx
import pytest
import udapi
from hypothesis import given

from graphcoref.data import Result
from graphcoref.files import PACKAGE
from graphcoref.formats import read_documents, read_labelled
from tests.formats.results import results

SCHEMA = jsonschema.Draft202012Validator(
    json.loads((PACKAGE / "data" / "result.schema.json").read_text())
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("round_trips")


def saved(result, path):
    result.save(path)
    return path


def partition(members, describe):
    chains = defaultdict(set)
    for document, mention, chain in members:
        chains[chain].add((document.id, mention.kind, mention.type, describe(document, mention)))
    return set(map(frozenset, chains.values()))


def written(result):
    documents = {document.id: document for document in result.documents}
    return [(documents[each.document], each, each.chain) for each in result.mentions]


def read(corpus):
    return [
        (each.document, mention, chain)
        for each in corpus
        for mention, chain in zip(each.document.mentions, each.chains, strict=True)
    ]


@given(results())
def test_json_keeps_everything_and_fits_the_schema(folder, result):
    path = saved(result, folder / "out.json")
    SCHEMA.validate(json.loads(path.read_bytes()))
    loaded = Result.load(path)
    assert (loaded.documents, loaded.mentions) == (result.documents, result.mentions)
    assert [vars(chain) for chain in loaded.chains] == [vars(chain) for chain in result.chains]


@given(results())
def test_corefud_keeps_text_parse_offsets_and_chains(folder, result):
    def offsets(document, mention):
        return mention.start, mention.end, mention.spans

    corpus = read_labelled(saved(result, folder / "out.conllu"))
    assert [replace(each.document, mentions=None) for each in corpus] == result.documents
    assert partition(read(corpus), offsets) == partition(written(result), offsets)


@given(results())
def test_udapi_finds_every_mention_in_its_chain(folder, result):
    opened = udapi.Document()
    with patch("gc.collect"):  # udapi collects after each file, which takes most of the time
        opened.from_conllu_string(saved(result, folder / "out.conllu").read_text("utf-8"))
    sizes = {entity.eid: len(entity.mentions) for entity in opened.coref_entities}
    assert sizes == {f"e{n}": len(chain.mentions) for n, chain in enumerate(result.chains, 1)}


@given(results(whole_words=True))
def test_conll2012_keeps_words_sentences_and_chains(folder, result):
    def tokens(document, mention):
        return document.tokens_between(mention.start, mention.end)

    corpus = read_labelled(saved(result, folder / "out.conll"))
    assert [(each.document.words, each.document.sentence_starts) for each in corpus] == [
        (document.words, document.sentence_starts) for document in result.documents
    ]
    assert partition(read(corpus), tokens) == partition(written(result), tokens)


@given(results())
def test_graphml_opens_in_networkx_with_every_node(folder, result):
    graph = networkx.read_graphml(saved(result, folder / "out.graphml"))
    assert len(graph) == len(result.documents) + len(result.mentions) + len(result.chains)
    assert graph.number_of_edges() == 2 * len(result.mentions)


@given(results())
def test_csv_has_a_row_for_each_mention(folder, result):
    text = saved(result, folder / "out.csv").read_bytes().decode("utf-8-sig")
    rows = csv.DictReader(io.StringIO(text, newline=""))
    assert [(row["mention"], int(row["start"]), row["chain"]) for row in rows] == [
        (each.id, each.start, each.chain) for each in result.mentions
    ]


@given(results())
def test_the_documents_of_a_result_are_valid_json_lines(folder, result):
    path = folder / "documents.jsonl"
    path.write_text("\n".join(map(json.dumps, result.to_dict()["documents"])))
    assert read_documents(path, strict=True).documents == result.documents
