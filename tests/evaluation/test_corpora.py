import gzip
import json
from collections import defaultdict
from itertools import pairwise

import pytest

from graphcoref.cli.main import main
from graphcoref.data import Document
from graphcoref.errors import InputError
from graphcoref.evaluation import get_protocol
from graphcoref.evaluation.corpora.news import LABELS, read_news, with_labels
from graphcoref.evaluation.corpora.pronouns import read_gap, read_winogender
from tests.evaluation.helpers import cached_ecbplus


@pytest.mark.parametrize("path", sorted(LABELS.glob("*.jsonl")), ids=lambda path: path.stem)
def test_labels_are_marked_model_labelled_and_consistent(path):
    records = list(map(json.loads, path.read_bytes().splitlines()))
    sorts = defaultdict(set)
    for record in records:
        assert (record["labelled"], len(record["text"])) == ("model-labelled", 10)
        assert all(one[1] <= other[0] for one, other in pairwise(record["mentions"]))
        for _, _, kind, label, _, chain in record["mentions"]:
            sorts[chain].add(label if kind == "entity" else kind)
    assert max(map(len, sorts.values())) == 1
    assert {quote[3] for record in records for quote in record["quotes"]} <= {None, *sorts}


@pytest.mark.parametrize(("split", "articles"), [("train", 179), ("dev", 41), ("test", 46)])
def test_every_news_article_has_labels_that_fit_its_text(shared_data, split, articles):
    corpus = read_news(shared_data / "news" / f"{split}.jsonl.gz", split)
    assert len(corpus) == articles
    texts = [i.document.text[m.start : m.end] for i in corpus for m in i.document.mentions]
    assert all(text and text == text.strip() for text in texts)
    assert not any(item.document.meta for item in corpus)


def test_the_labelled_articles_of_ecbplus_are_all_training_articles(shared_data):
    train = get_protocol("gold-mentions").split(cached_ecbplus(shared_data / "ecbplus"), "train")
    assert len(with_labels([item.document for item in train], "ecbplus-train")) == 332


def test_labels_refuse_another_text():
    name = json.loads((LABELS / "news-dev.jsonl").read_bytes().splitlines()[0])["id"]
    with pytest.raises(InputError, match=f'"{name}", which is missing or has another text'):
        with_labels([Document(name, "Edited.")], "news-dev")


def test_pronoun_questions_point_at_their_words(shared_data):
    def words(question):
        spans = (question.pronoun, question.candidates[question.answer])
        return [question.document.text[slice(*span)] for span in spans]

    gap = read_gap(shared_data / "gap/gap-development.tsv.gz")
    winogender = read_winogender(shared_data / "winogender/all_sentences.tsv.gz")
    assert (len(gap), words(gap[0])) == (2000, ["her", "Cheryl Cassidy"])
    assert (len(winogender), words(winogender[0])) == (480, ["he", "customer"])


def test_the_scoreboard_prints_each_figure_with_its_protocol(tmp_path, capsys):
    (tmp_path / "gap").mkdir()
    row = "1\tAna Ruiz said that she had met Leo.\tshe\t19\tAna Ruiz\t0\tTRUE\tLeo\t31\tFALSE"
    columns = [
        "ID",
        "Text",
        "Pronoun",
        "Pronoun-offset",
        "A",
        "A-offset",
        "A-coref",
        "B",
        "B-offset",
        "B-coref",
    ]
    text = "\t".join(columns) + "\n" + row
    (tmp_path / "gap/gap-validation.tsv.gz").write_bytes(gzip.compress(text.encode()))
    command = ["scoreboard", "--data", str(tmp_path), "--only", "gap"]
    assert main([*command, "--json"]) == 0
    [entry] = json.loads(capsys.readouterr().out)["entries"]
    assert (entry["protocol"], entry["shares"]["pronouns, she"]) == (
        "raw text",
        {"part": 1, "whole": 1},
    )
    assert main(command[:3]) == 2
    assert "dev.jsonl.gz: no such file" in capsys.readouterr().err
