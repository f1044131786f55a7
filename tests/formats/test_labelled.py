import gzip
import json
import zipfile

import pytest

from graphcoref.errors import InputError
from graphcoref.formats import read_documents, read_labelled

GUM_STYLE = """\
# newdoc id = {name}
# global.Entity = GRP-etype
1 The the DET _ _ 2 det _ Entity=(1-person
2 head head NOUN _ _ 8 nsubj _ _
3 of of ADP _ _ 5 case _ _
4 Acme Acme PROPN _ _ 5 compound _ Entity=(2-organization
5 Bank Bank PROPN _ _ 2 nmod _ Entity=2)1)
6-7 didn't _ _ _ _ _ _ _ _
6 did do AUX _ _ 8 aux _ _
7 n't not PART _ _ 8 advmod _ _
8 attend attend VERB _ _ 0 root _ _
8.1 he he PRON _ _ _ _ _ Entity=(1-person)
9 talks talk NOUN _ _ 8 obj _ Entity=(3-event)|SpaceAfter=No
10 . . PUNCT _ _ 8 punct _ _

# newpar
1 Cats cat NOUN _ _ 0 root _ Entity=(4-animal(5-animal)
2 and and CCONJ _ _ 3 cc _ _
3 dogs dog NOUN _ _ 1 conj _ Entity=4)

"""


def corefud(path, template=GUM_STYLE):
    lines = (template.format(name="x") + template.format(name="y")).split("\n")
    path.write_text("\n".join(each if "#" in each else each.replace(" ", "\t") for each in lines))
    return path


def mentions(labelled):
    text = labelled.document.text
    return [
        (text[mention.start : mention.end], mention.type or mention.kind, chain)
        for mention, chain in zip(labelled.document.mentions, labelled.chains, strict=True)
    ]


def test_corefud_phrases_become_heads_and_names(tmp_path):
    first, second = read_labelled(corefud(tmp_path / "a.conllu"))
    assert first.document.text == "The head of Acme Bank didn't attend talks.\n\nCats and dogs"
    assert first.document.parse.heads[-3:] == (-1, 12, 10)
    assert mentions(first) == [
        ("head", "person", "x/1"),
        ("Acme Bank", "organization", "x/2"),
        ("Cats", "other", "x/5"),
    ]
    assert (second.chains[0], second.cross_document) == ("y/1", False)


def test_resolving_a_corpus_uses_its_parse_but_not_its_mentions(tmp_path):
    document = read_documents(corefud(tmp_path / "a.conllu")).documents[0]
    assert (document.parse.lemmas[5:7], document.mentions) == (("do", "not"), None)


def test_an_unclosed_bracket_names_its_line(tmp_path):
    with pytest.raises(InputError, match=r'line 3: "\(1" is never closed'):
        read_labelled(corefud(tmp_path / "a.conllu", GUM_STYLE.replace("2)1)", "2)")))


def test_ontonotes_verbs_are_events_and_parts_are_documents(tmp_path):
    rows = "d 0 0 Big JJ * (1\nd 0 1 sales NNS * 1)\nd 0 2 grew VBD * (2)\n\n#end document\n"
    path = tmp_path / "a.v4_gold_conll"
    path.write_text("".join(f"#begin document (d); part 00{n}\n{rows}" for n in (0, 1)))
    assert mentions(read_labelled(path)[1]) == [
        ("Big sales", "entity", "d-part1/1"),
        ("grew", "event", "d-part1/2"),
    ]


def test_json_lines_labels_stay_beside_the_document(tmp_path):
    mention = {"start": 5, "end": 8, "kind": "event", "chain": 0}
    record = {"text": "Acme won", "topic": 3, "mentions": [mention]}
    (tmp_path / "README.md").write_text("About this corpus")
    (tmp_path / "a.jsonl").write_text(json.dumps(record))
    [labelled] = read_labelled(tmp_path)
    assert (mentions(labelled), labelled.topic) == ([("won", "event", "0")], "3")
    assert labelled.document.meta == {}
    del mention["chain"]
    (tmp_path / "a.jsonl").write_text(json.dumps(record))
    with pytest.raises(InputError, match='line 1, mention 1: it has no "chain"'):
        read_labelled(tmp_path)


def test_a_mention_list_counts_tokens_or_characters(tmp_path):
    record = {"id": "a", "text": "took it over", "sentences": [[[0, 4], [5, 7], [8, 12]]]}
    listed = [
        {"doc_id": "a", "sent_id": 0, "tokens_number": [0, 2], "mention_type": "ACT"},
        {"document": "a", "start": 5, "end": 7, "kind": "entity"},
    ]
    (tmp_path / "a.jsonl").write_text(json.dumps(record))
    (tmp_path / "list.json").write_text(json.dumps(listed))
    [document] = read_documents(tmp_path, mentions=tmp_path / "list.json", strict=True).documents
    assert [(each.start, each.end, each.kind, each.spans) for each in document.mentions] == [
        (0, 12, "event", ((0, 4), (8, 12))),
        (5, 7, "entity", ()),
    ]


def test_gum_sentences_are_rebuilt_as_their_comments_give_them(shared_data):
    path = shared_data / "ud" / "en_gum-open-dev.conllu.gz"
    lines = gzip.decompress(path.read_bytes()).decode().split("\n")
    documents = [labelled.document for labelled in read_labelled(path)]
    assert [
        document.text[sentence[0][0] : sentence[-1][1]]
        for document in documents
        for sentence in document.sentences
    ] == [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]


@pytest.mark.filterwarnings("error")
def test_the_published_test_mentions_fit_the_ecbplus_files(shared_data, tmp_path):
    with zipfile.ZipFile(shared_data / "ecbplus" / "ECB+.zip") as archive:
        topics = tuple(f"ECB+/{topic}/" for topic in range(36, 46))
        archive.extractall(
            tmp_path, [name for name in archive.namelist() if name.startswith(topics)]
        )
    lists = sorted((shared_data / "barhom2019").glob("ECB_Test_*"))
    documents = read_documents(tmp_path, mentions=lists, strict=True).documents
    kinds = [mention.kind for document in documents for mention in document.mentions]
    documents = [document for document in documents if document.mentions]
    assert (len(documents), kinds.count("event"), kinds.count("entity")) == (206, 1780, 2055)
