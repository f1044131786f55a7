import csv
import io
from datetime import datetime

import networkx
import openpyxl
import pytest

from graphcoref.cli.main import main
from graphcoref.errors import ConfigError
from graphcoref.formats import read_documents
from graphcoref.formats.writers.csv import CSV_TABLES, write_csv
from graphcoref.formats.writers.xlsx import write_xlsx
from tests.formats.fire import fire
from tests.formats.results import marked, story

RELEASED = (
    "mention,document,start,end,text,kind,type,chain,chain_name,chain_size,confidence,sentence,"
    "title,source,url"
)


def rows(result, table):
    return list(csv.DictReader(io.StringIO(write_csv(result, table=table).lstrip("\ufeff"))))


def test_the_mentions_keep_their_columns_in_place():
    assert write_csv(fire()).startswith(f"\ufeff{RELEASED},")


def test_an_event_has_its_days_its_sourced_figures_and_its_first_report():
    arrest, deaths, *undated = rows(fire(), "events")
    assert (arrest["event"], arrest["patient"]) == ("ev1", "José Núñez")
    assert deaths["figures"] == "30 people (Herald); 12 people (Police)"
    assert (deaths["first_day"], deaths["outlets"]) == ("2024-03-04", "Post; Herald")
    assert [deaths[name] for name in ("date", "source", "url")] == [
        *("2024-03-05", "Post", "https://example.org/b")
    ]
    assert [row["first_day"] for row in undated] == ["", ""]
    assert undated[0]["dispute"] == "negated (José Núñez); stated (Police)"


def test_quotes_entities_and_stories_name_their_sources():
    [quote] = rows(fire(), "quotes")
    assert [quote[name] for name in ("quote", "speaker", "source", "date")] == [
        *('"I did not lie,"', "José Núñez", "Herald", "2024-03-06")
    ]
    entity = rows(fire(), "entities")[0]
    assert (entity["wordings"], entity["quotes"]) == ("José Núñez; he; the owner", "1")
    first, second = rows(fire(), "stories")
    assert (first["date"], first["last_date"], second["date"]) == ("2024-03-05", "2024-03-06", "")


@pytest.mark.parametrize("table", CSV_TABLES)
def test_every_table_has_whole_rows_and_no_formula(table):
    header, *cells = csv.reader(io.StringIO(write_csv(fire(outlet="=1+1"), table=table)))
    assert {len(row) for row in cells} == {len(header)}
    assert not [cell for row in cells for cell in row if cell.startswith("=")]


@pytest.mark.parametrize("table", CSV_TABLES)
def test_an_exported_table_is_not_taken_for_articles(tmp_path, table):
    (tmp_path / "article.txt").write_text("Acme won.")
    fire().save(saved := tmp_path / "fire.json")
    assert main(["export", str(saved), "-o", str(tmp_path / "out.csv"), "--table", table]) == 0
    assert [each.id for each in read_documents(tmp_path, strict=True).documents] == ["article"]


def test_a_table_needs_a_csv_file(capsys):
    assert main(["export", "any.json", "-o", "out.xlsx", "--table", "events"]) == 2
    assert "-o events.csv" in capsys.readouterr().err


def test_neo4j_edges_join_nodes_that_exist_and_no_field_breaks_a_line():
    result = fire()
    result.chains[0].name = 'two\nlines, "quoted"'
    nodes = {row["id:ID"]: row for row in rows(result, "nodes")}
    edges = {(row[":START_ID"], row[":TYPE"], row[":END_ID"]) for row in rows(result, "edges")}
    assert {end for start, _, finish in edges for end in (start, finish)} == set(nodes)
    assert {("ev1", "PATIENT", "en1"), ("en1", "QUOTED_IN", "document:a")} <= edges
    assert nodes["en1"]["name"] == 'two lines, "quoted"'
    assert write_csv(result, table="nodes").startswith("id:ID,")


def test_a_workbook_has_a_sheet_for_each_table_and_real_dates():
    book = openpyxl.load_workbook(io.BytesIO(write_xlsx(fire())))
    assert book.sheetnames == ["stories", "events", "entities", "quotes", "mentions"]
    header, arrest, *_ = book["events"].values
    assert dict(zip(header, arrest, strict=True))["first_day"] == datetime(2024, 3, 5)


@pytest.mark.parametrize("text", ["=1+1", "#N/A", "+1", "007"])
def test_text_stays_text_in_a_workbook(text):
    book = openpyxl.load_workbook(io.BytesIO(write_xlsx(marked(f"{{{text}:en1}} \x00\x07"))))
    cell = book["mentions"]["E2"]
    assert (cell.value, cell.data_type) == (text, "s")


def test_pandas_gets_timestamps_and_unchanged_text():
    pytest.importorskip("pandas")
    events = fire(outlet="=1+1").to_pandas("events")
    assert events["first_day"].min() == datetime(2024, 3, 4)
    assert set(events["source"]) == {"=1+1"}
    assert story().to_pandas("quotes").empty
    assert len(story().to_pandas()) == 7


def test_an_unknown_table_is_explained():
    with pytest.raises(ConfigError, match='Did you mean "events"'):
        fire().to_pandas("event")


def test_the_graph_for_gephi_has_only_chains(tmp_path):
    result = fire()
    result.chains[0].name = "<b>&\x07"
    result.save(tmp_path / "out.gexf")
    graph = networkx.read_gexf(tmp_path / "out.gexf")
    assert set(graph) == {"en1", "en2", "en3", "ev1", "ev2", "ev3", "ev4"}
    assert graph.edges["ev1", "en1"]["label"] == "patient"
    assert (graph.nodes["en1"]["label"], graph.nodes["ev3"]["first_day"]) == ("<b>&", "2024-03-04")
