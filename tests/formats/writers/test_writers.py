import csv

import networkx
import pytest
import udapi

from graphcoref.errors import GraphcorefWarning
from graphcoref.formats import read_documents
from graphcoref.registry import writers
from tests.formats.results import marked, story


def test_conll2012_follows_the_conventions():
    lines = writers.get(".conll")(marked("{Acme {Bank:en2}:en1} {won:ev1}")).splitlines()
    assert lines[0] == "#begin document (a); part 000"
    assert [(row[3], row[-1]) for row in (line.split("\t") for line in lines[1:4])] == [
        ("Acme", "(1"),
        ("Bank", "(2)|1)"),
        ("won", "(3)"),
    ]
    assert lines[4:] == ["", "#end document"]


def test_udapi_sees_chains_across_documents(tmp_path):
    story().save(tmp_path / "out.conllu")
    entities = udapi.Document(str(tmp_path / "out.conllu")).coref_entities
    chains = {(each.etype, *(m.words[0].form for m in each.mentions)) for each in entities}
    assert ("event", "bought", "takeover", "deal") in chains
    assert ("organization", "Acme", "Acme") in chains


@pytest.mark.parametrize("cell", ["=1+1", "+44 20", "-x", "@SUM(A1)", " =A1"])
def test_a_formula_stays_text_in_csv(cell):
    [row] = csv.DictReader(writers.get(".csv")(marked(f"{{{cell}:en1}}")).splitlines())
    assert row["text"] == row["chain_name"] == f"'{cell}"
    assert row["sentence"] == f"'{cell.strip()}"


def test_graphml_has_roles_and_no_control_characters():
    graph = networkx.parse_graphml(writers.get(".graphml")(story()))
    assert graph.edges["ev1", "en2"]["role"] == "patient"
    graph = networkx.parse_graphml(writers.get(".graphml")(marked("{A\x07<b>&\x00:en1}")))
    assert graph.nodes["m1"]["label"] == "A<b>&"


def test_conll_says_when_it_leaves_out_an_empty_document():
    with pytest.warns(GraphcorefWarning, match='such as "a"'):
        assert "#begin document (b)" in writers.get(".conll")(marked("", "Hi"))


@pytest.mark.parametrize("suffix", writers.names())
def test_a_result_without_documents_is_written(tmp_path, suffix):
    marked().save(tmp_path / f"out{suffix}")
    assert (tmp_path / f"out{suffix}").is_file()


@pytest.mark.parametrize("suffix", writers.names())
def test_our_output_in_an_input_folder_is_passed_over(tmp_path, suffix):
    (tmp_path / "article.txt").write_text("Acme won.")
    story().save(tmp_path / f"out{suffix}")
    assert [each.id for each in read_documents(tmp_path, strict=True).documents] == ["article"]
