import csv
import gzip
import io
import json
import tarfile
import zipfile
from collections import Counter

import pytest

from graphcoref.evaluation.corpora.factuality import read_factuality
from graphcoref.evaluation.corpora.frames import Frame
from graphcoref.evaluation.corpora.propbank import read_propbank
from graphcoref.evaluation.corpora.qanom import read_qanom
from graphcoref.evaluation.corpora.statuses import with_statuses
from graphcoref.formats import read_documents
from tests.trees import parsed

# Each word: its tag and head in the treebank, then its roleset and a column for each predicate.
SENTENCES = [
    """Acme PROPN 4 - (ARG0*)
    did AUX 4 - *
    not PART 4 - (ARGM-NEG*)
    buy VERB 0 buy.01 (V*)
    the DET 6 - (ARG1*
    mill NOUN 4 - *)
    on ADP 8 - (ARGM-TMP*
    Monday PROPN 4 - *)""",
    """Lund PROPN 2 - (ARG1*) (ARG1*)
    arrived VERB 0 arrive.01 (V*) *
    and CCONJ 4 - * *
    died VERB 2 die.01 * (V*)""",
]
FRAMES = {
    f"frames/{verb}.xml": f'<roleset id="{verb}.01"><roles><role n="{first}"/></roles></roleset>'
    for verb, first in [("buy", 0), ("arrive", 1), ("die", 1)]
}


def archive(path, files):
    with tarfile.open(path, "w:gz") as tar:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            tar.addfile(member, io.BytesIO(text.encode()))


def propbank(folder, factuality=None, *, extra_word=""):
    treebank = skeleton = ""
    for number, sentence in enumerate(SENTENCES, 1):
        treebank += f"# sent_id = weblog-a-b-000{number}\n"
        for at, (word, tag, head, *labels) in enumerate(map(str.split, sentence.splitlines()), 1):
            treebank += f"{at}\t{word}\t_\t{tag}\t_\t_\t{head}\tdep\t_\t_\n"
            skeleton += f"file 0 {at} [WORD] NN * - {' '.join(labels)}\n"
        treebank += extra_word * (number == 1) + "\n"
        skeleton += "\n"
    (folder / "ewt.gz").write_bytes(gzip.compress(treebank.encode()))
    archive(folder / "propbank-ewt-skel.tar.gz", {"weblog/a-b.xml.gold_skel": skeleton})
    archive(folder / "frames.tar.gz", FRAMES)
    (item,) = read_propbank(folder, folder / "ewt.gz", factuality)
    return item


def worded(item):
    text = item.document.text
    return {
        text[event.start : event.end]: {text[slice(*span)]: role for span, role in frame.arguments}
        for event, frame in item.frames.items()
    }


def test_propbank_gives_each_argument_by_its_head(tmp_path):
    assert worded(propbank(tmp_path))["buy"] == {
        "Acme": "agent",
        "mill": "patient",
        "Monday": "other",
    }


def test_a_subject_without_arg0_is_an_agent_unless_it_undergoes_the_event(tmp_path):
    frames = worded(propbank(tmp_path))
    assert (frames["arrived"], frames["died"]) == ({"Lund": "agent"}, {"Lund": "patient"})


def test_a_sentence_that_the_treebank_splits_otherwise_is_left_out(tmp_path):
    item = propbank(tmp_path, extra_word="9\t.\t_\tPUNCT\t_\t_\t4\tpunct\t_\t_\n")
    assert list(worded(item)) == ["arrived", "died"]


def test_factuality_and_negation_narrow_down_the_status(tmp_path):
    def scored(value):
        return {"factuality": {"factual": {"value": value}}}

    data = {
        "s1": {"s1-pred-4": scored(-1.1)},
        "s2": {"s2-pred-2": scored(1), "s2-pred-4": scored(0.2)},
    }
    with zipfile.ZipFile(tmp_path / "factuality.zip", "w") as file:
        file.writestr("factuality.json", json.dumps({"data": data}))
    ids = {f"s{n}": {"sentence_id": f"weblog-a-b-000{n}"} for n in (1, 2)}
    (tmp_path / "ud_ids.json.gz").write_bytes(gzip.compress(json.dumps(ids).encode()))

    frames = propbank(tmp_path, read_factuality(tmp_path)).frames.values()
    assert [frame.statuses for frame in frames] == [("negated",), ("stated",), ()]


@pytest.mark.parametrize(
    ("question", "role"),
    [
        ({"wh": "who", "obj": "something"}, "agent"),
        ({"wh": "who", "subj": "something", "is_passive": "True", "prep": "by"}, "agent"),
        ({"wh": "what", "is_passive": "True"}, "patient"),
        ({"wh": "what", "subj": "someone"}, "patient"),
        ({"wh": "who", "verb_form": "die"}, "patient"),
        ({"wh": "who", "subj": "someone", "obj": "something", "prep": "to"}, "other"),
        ({"wh": "when", "subj": "something", "is_passive": "True"}, "other"),
    ],
)
def test_qanom_takes_the_role_from_the_question(tmp_path, question, role):
    row = dict.fromkeys(["subj", "obj", "obj2", "prep"], "") | {
        "qasrl_id": "Wiki1k:wikinews:1:0:0",
        "sentence": "The firm 's sale of mills",
        "target_idx": "3",
        "is_verbal": "True",
        "verb_form": "sell",
        "is_passive": "False",
        "answer_range": "0:2~!~5:6",
        **question,
    }
    with gzip.open(tmp_path / "a.csv.gz", "wt", newline="") as file:
        writer = csv.DictWriter(file, row)
        writer.writeheader()
        writer.writerows([row, row | {"target_idx": "5", "is_verbal": "False"}])
    (item,) = read_qanom(tmp_path / "a.csv.gz")
    assert worded(item) == {"sale": {"The firm": role, "mills": role}}


def test_a_phrase_that_the_parser_tore_apart_is_headed_by_its_first_noun():
    document = parsed(
        "sold/VERB/0/root the/DET/1/det mill/NOUN/1/obj in/ADP/5/case Tarn/PROPN/1/obl"
    )
    frame = Frame((((len("sold "), len(document.text)), "patient"),))
    assert frame.slots(document) == [(2, "patient")]


def test_every_labelled_event_of_the_news_has_one_status(shared_data):
    documents = read_documents(shared_data / "news/dev.jsonl.gz").documents
    corpus = with_statuses(documents, "news-dev")
    counts = Counter(frame.statuses for item in corpus for frame in item.frames.values())
    assert counts.total() == 3074  # as docs/labels.md has it
    assert set(counts) == {("stated",), ("negated",), ("uncertain",), ("planned",)}
