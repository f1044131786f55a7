import gzip
import io
import json
import sys
import zipfile

import pytest

from graphcoref.errors import GraphcorefWarning, InputError
from graphcoref.formats import read_documents

TEXT = "Café “Acme” won €5 – at last.\r\nReally."


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def ids(collection):
    return [document.id for document in collection.documents]


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_encoding_gives_the_same_text(tmp_path, encoding):
    write(
        tmp_path, {"a.txt": TEXT.encode(encoding), "b.TXT.gz": gzip.compress(TEXT.encode(encoding))}
    )
    assert [(each.id, each.text) for each in read_documents(tmp_path).documents] == [
        ("a", TEXT),
        ("b", TEXT),
    ]


@pytest.mark.parametrize("text", ["Acme's £5", "José", "The grocery group paid £5m.", ""])
def test_a_short_text_is_not_taken_for_another_encoding(tmp_path, text):
    assert read_documents(write(tmp_path, {"a.txt": text})).documents[0].text == text


def test_hidden_files_are_passed_over_and_bad_ones_listed(tmp_path):
    files = {"a.txt": "A", "empty.txt": "", "may/b.txt": "B", "scan.pdf": "%PDF-1.4"}
    write(tmp_path, files | {".git/x.txt": "X", "~$a.xlsx": "X", "bin.txt": bytes(range(256))})
    collection = read_documents([tmp_path, tmp_path / "a.txt"])
    assert ids(collection) == ["a", "empty", "may/b"]
    assert [each.source for each in collection.skipped] == [
        str(tmp_path / "bin.txt"),
        str(tmp_path / "scan.pdf"),
    ]
    with pytest.raises(InputError, match=r"bin\.txt: this is a binary file"):
        read_documents(tmp_path, strict=True)


def test_files_of_one_name_are_both_kept(tmp_path):
    write(tmp_path, {"x/a.txt": "Same.", "y/a.txt": "Same."})
    assert len(set(ids(read_documents([tmp_path / "x", tmp_path / "y"])))) == 2


def test_two_documents_with_one_id_name_both_sources(tmp_path):
    write(tmp_path, {"a.txt": "A", "b.jsonl": '\n{"id": "a", "text": "B"}'})
    with pytest.raises(InputError, match=r'a\.txt and .*b\.jsonl, line 2 both have the id "a"'):
        read_documents(tmp_path)


def test_a_missing_path_is_an_error_even_among_good_ones(tmp_path):
    write(tmp_path, {"news.txt": "A"})
    with pytest.raises(InputError, match=r'no such file.*Did you mean "news\.txt"'):
        read_documents([tmp_path, tmp_path / "new.txt"])


def test_an_empty_folder_is_an_error(tmp_path):
    with pytest.raises(InputError, match="no documents"):
        read_documents(tmp_path)


def test_one_malformed_line_costs_only_itself(tmp_path):
    write(tmp_path, {"a.jsonl": '{"text": "A\u2028B"}\r\n{"text": "cut\r\n{"text": "C"}'})
    collection = read_documents(tmp_path)
    assert [document.text for document in collection.documents] == ["A\u2028B", "C"]
    assert collection.skipped[0].source.endswith("a.jsonl, line 2")


@pytest.mark.parametrize(
    "content",
    [
        '{"Text": "A", "ID": 7, "url": "u"}',
        '[\n {"text": "A", "id": 7.0, "url": "u"}\n]',
        '{"status": "ok", "articles": [{"body": "A", "doc_id": "7", "url": "u"}]}',
        "id;url;text\n7;u;A\n",
    ],
)
def test_standard_input_is_recognised_by_its_content(monkeypatch, content):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    [document] = read_documents("-").documents
    assert (document.id, document.text, document.meta) == ("7", "A", {"url": "u"})


def test_an_ambiguous_date_is_kept_aside_with_a_warning(tmp_path):
    write(tmp_path, {"a.jsonl": '{"text": "A", "date": "01/02/2024"}'})
    with pytest.warns(GraphcorefWarning, match="line 1: the date '01/02/2024'.*--date-order"):
        [document] = read_documents(tmp_path).documents
    assert (document.date, document.meta) == (None, {"date": "01/02/2024"})
    assert read_documents(tmp_path, date_order="dmy").documents[0].date == "2024-02-01"


def test_an_archive_is_read_without_unpacking(tmp_path):
    write(tmp_path, {"in/news.zip": zipped({"may/a.txt": "A", "__MACOSX/._a.txt": "X"})})
    assert ids(read_documents(tmp_path)) == ["may/a"]
    assert [path.name for path in tmp_path.rglob("*")] == ["in", "news.zip"]


BAD_FILES = {
    "long.txt": (lambda: "a " * 500_001, "1,000,000"),
    "deep.json": (lambda: "[" * 100_000, "nests deeper"),
    "deep.jsonl": (lambda: '{"text": "", "x": ' + "[" * 150 + "]" * 150 + "}", "nests deeper"),
    "deep.xml": (lambda: "<Document>" * 150, "nests deeper"),
    "deep.html": (lambda: "<div>" * 5000 + "Lost text.", "nests deeper"),
    "entity.xml": (lambda: '<!DOCTYPE d [<!ENTITY a "b">]><Document>&a;</Document>', "entities"),
    "bomb.txt.gz": (lambda: gzip.compress(bytes(34 * 2**20)), "expands to more than 32 MB"),
    "bomb.xlsx": (lambda: zipped({"a.xml": bytes(34 * 2**20)}), "expands to more than 32 MB"),
    "cut.txt.gz": (lambda: gzip.compress(b"Acme won.")[:-9], "damaged"),
    "russian.txt": (lambda: "Компания купила завод".encode("cp1251"), "its encoding is not"),
    "sentence.jsonl": (
        lambda: json.dumps(
            {"text": "a" * 10_001, "sentences": [[[n, n + 1] for n in range(10_001)]]}
        ),
        "10,001 tokens",
    ),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_by_name_and_cause(tmp_path, name):
    content, cause = BAD_FILES[name]
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read_documents(write(tmp_path, {name: content()}))


@pytest.mark.skipif(sys.platform == "win32", reason="no such names there")
def test_a_skipped_file_with_a_colon_in_its_name_is_listed_whole(tmp_path):
    folder = write(tmp_path, {"a.txt": TEXT, "Acme: the deal.odt": "PK"})
    [skipped] = read_documents(folder).skipped
    assert skipped.source == str(folder / "Acme: the deal.odt")
    assert skipped.reason.startswith("graphcoref does not read .odt")


def test_suffixes_in_capitals_leave_the_id_too(tmp_path):
    assert ids(read_documents(write(tmp_path, {"A.TXT.GZ": gzip.compress(b"Acme won.")}))) == ["A"]
