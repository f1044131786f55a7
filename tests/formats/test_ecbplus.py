import gzip
import json
import re
import zipfile
from collections import Counter, defaultdict

import pytest

from graphcoref.errors import GraphcorefWarning, InputError
from graphcoref.evaluation import get_protocol, validated_only
from graphcoref.formats.ecbplus import SENTENCE_LIST, is_ecbplus, read_ecbplus
from graphcoref.formats.ecbplus_text import join_words
from graphcoref.formats.ecbplus_xml import read_article
from tests.evaluation.helpers import cached_ecbplus

SENTENCES = [["http", ":", "//a.example"], ["Acme", " ", "took", "it", "over", "."], ["A\tdeal"]]
TOKENS = [(number, word) for number, words in enumerate(SENTENCES) for word in words]
XML = (
    "<Document>"
    + "".join(
        f'<token t_id="{i}" sentence="{n}">{word}</token>' for i, (n, word) in enumerate(TOKENS)
    )
    + """<Markables>
    <ACTION_OCCURRENCE m_id="1"><token_anchor t_id="7"/><token_anchor t_id="5"/></ACTION_OCCURRENCE>
    <HUMAN_PART_ORG m_id="2"><token_anchor t_id="3"/><token_anchor t_id="3"/></HUMAN_PART_ORG>
    <NEG_ACTION_STATE m_id="3"><token_anchor t_id="9"/></NEG_ACTION_STATE>
    <ACTION_OCCURRENCE m_id="4"/></Markables><Relations>
    <CROSS_DOC_COREF r_id="1" note="ACT1"><source m_id="1"/><source m_id="3"/><target m_id="4"/>
    </CROSS_DOC_COREF></Relations></Document>"""
).encode()


@pytest.fixture
def corpus(shared_data):
    return cached_ecbplus(shared_data / "ecbplus")


def test_an_article_loses_its_url_and_blank_tokens_but_keeps_its_mentions():
    labelled = read_article(XML, "36_1ecbplus.xml")
    assert labelled.document.text == "Acme took it over. A deal"
    assert [(m.start, m.end, m.kind, m.type, m.spans) for m in labelled.document.mentions] == [
        (0, 4, "entity", "organization", ()),
        (5, 17, "event", None, ((5, 9), (13, 17))),
        (19, 25, "event", None, ()),
    ]
    assert labelled.chains[1:] == ("ACT1", "ACT1")
    assert (labelled.topic, labelled.subtopic) == ("36", "36ecbplus")


def test_a_first_sentence_that_is_no_url_stays():
    labelled = read_article(XML.replace(b"http", b"News"), "36_1ecbplus.xml")
    assert labelled.document.text.startswith("News")


@pytest.mark.parametrize(
    "text",
    ['He said "Acme\'s six-year deal (6.1%) cost $1,000."', "Left in 2008, 12 did - Not all."],
)
def test_spacing_is_restored(text):
    assert join_words([re.findall(r"\w+|\S", text)])[0] == text


@pytest.mark.parametrize("given", ["ecb/ECB+.zip", "ecb", "."])
def test_the_zip_is_found_from_the_folders_above_it(tmp_path, given):
    (tmp_path / "ecb").mkdir()
    with zipfile.ZipFile(tmp_path / "ecb/ECB+.zip", "w") as archive:
        archive.writestr("ECB+/36/36_1ecbplus.xml", XML)
        archive.writestr("__MACOSX/ECB+/36/._36_1ecbplus.xml", b"\0")
    (tmp_path / "ecb" / SENTENCE_LIST).write_text("Topic,File,Sentence\n36,1ecbplus,1 \n")
    assert [each.validated for each in read_ecbplus(tmp_path / given)] == [{0}]


@pytest.mark.parametrize("given", ["ecb/ECB+/36", "ecb/ECB+", "ecb", "."])
def test_unpacked_articles_without_the_sentence_list_are_read_with_a_warning(tmp_path, given):
    (tmp_path / "ecb/ECB+/36").mkdir(parents=True)
    (tmp_path / "ecb/ECB+/36/36_1ecbplus.xml").write_bytes(XML)
    with pytest.warns(GraphcorefWarning, match="partly labelled"):
        assert [each.validated for each in read_ecbplus(tmp_path / given)] == [None]


def test_other_files_are_not_taken_for_ecbplus(tmp_path):
    (tmp_path / "feed.xml").write_text("<rss/>")
    assert not any(map(is_ecbplus, [tmp_path, tmp_path / "feed.xml", tmp_path / "absent"]))


def test_a_damaged_zip_is_named(tmp_path):
    (tmp_path / "ECB+.zip").write_text("cut off")
    (tmp_path / SENTENCE_LIST).write_text("")
    with pytest.raises(InputError, match=r"ECB\+\.zip: cannot read"):
        read_ecbplus(tmp_path)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'<!DOCTYPE d [<!ENTITY a "b">]><Document>&a;</Document>', "entities"),
        ('<!DOCTYPE d [<!ENTITY a "b">]><Document>&a;</Document>'.encode("utf-16"), "entities"),
        (XML[:90], "broken XML"),
        (b"<rss/>", "<rss>"),
        (b"<Document><token>a</token></Document>", "sentence"),
    ],
)
def test_bad_xml_gets_a_message(data, cause):
    with pytest.raises(InputError, match=f"a.xml: .*{cause}"):
        read_article(data, "a.xml")


def test_all_mentions_are_read_and_no_article_opens_with_a_url(corpus):
    assert (len(corpus), sum(len(each.chains) for each in corpus)) == (982, 32297)
    assert not any("http" in each.document.text[:50] for each in corpus)


@pytest.mark.parametrize(
    ("split", "expected"),
    [
        ("train", [574, 1037, 3808, 1527, 1116, 4758, 1286, 814]),
        ("dev", [196, 346, 1245, 409, 280, 1476, 330, 205]),
        ("test", [206, 457, 1780, 805, 623, 2055, 608, 412]),
    ],
)
def test_the_splits_have_the_standard_counts(corpus, split, expected):
    documents = list(map(validated_only, get_protocol("gold-mentions").split(corpus, split)))
    counts = [len(documents), sum(len(each.validated) for each in documents)]
    pairs = [p for each in documents for p in zip(each.document.mentions, each.chains, strict=True)]
    for kind in ("event", "entity"):
        sizes = Counter(chain for span, chain in pairs if span.kind == kind)
        counts += [sizes.total(), len(sizes), list(sizes.values()).count(1)]
    assert counts == expected


@pytest.mark.parametrize("split", ["train", "dev", "test"])
@pytest.mark.parametrize("kind", ["event", "entity"])
def test_the_chains_are_those_of_barhom_2019(corpus, shared_data, split, kind):
    def letters(text):
        return re.sub("[^!-~]", "", text)

    name = f"ECB_{split.title()}_{kind.title()}_gold_mentions.json.gz"
    theirs, ours = defaultdict(list), defaultdict(list)
    for row in json.loads(gzip.decompress((shared_data / "barhom2019" / name).read_bytes())):
        theirs[row["coref_chain"]].append(
            (row["doc_id"], row["sent_id"], letters(row["tokens_str"]))
        )
    for labelled in map(validated_only, get_protocol("gold-mentions").split(corpus, split)):
        document = labelled.document
        for span, chain in zip(document.mentions, labelled.chains, strict=True):
            if span.kind == kind:
                sentence = document.sentence_of(document.tokens_between(span.start, span.end)[0])
                text = "".join(
                    document.text[a:b] for a, b in span.spans or [(span.start, span.end)]
                )
                ours[chain].append((document.id, sentence, letters(text)))
    assert {tuple(sorted(c)) for c in ours.values()} == {tuple(sorted(c)) for c in theirs.values()}
