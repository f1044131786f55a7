from datetime import date

import pytest
import spacy

from graphcoref.data import Document, MentionSpan
from graphcoref.errors import GraphcorefWarning, InputError
from graphcoref.formats import as_documents


def test_a_lone_string_is_one_document_and_no_items_are_none():
    assert as_documents("Acme won.") == [Document("doc1", "Acme won.")]
    assert as_documents([]) == []


def test_empty_documents_leave_the_others_their_ids():
    documents = as_documents(iter(["", "A", {"id": "x", "text": ""}, "B"]))
    assert [document.id for document in documents] == ["doc1", "doc2", "x", "doc4"]


def test_given_mentions_keep_their_offsets_and_lose_their_chains():
    mention = {"start": 2, "end": 6, "kind": "entity", "type": "ORG", "chain": "gold"}
    [document] = as_documents({"text": "😀 Acme", "mentions": [mention]})
    assert document == Document(
        "doc1", "😀 Acme", mentions=(MentionSpan(2, 6, "entity", "organization"),)
    )


def test_half_an_emoji_is_replaced_in_place():
    assert as_documents("a\ud83db")[0].text == "a\ufffdb"


def test_a_spacy_doc_keeps_its_tokens_and_is_not_changed():
    doc = spacy.tokens.Doc(spacy.vocab.Vocab(), words=["New York", "won", ".", "\n", "Yes"])
    [document] = as_documents(doc)
    assert (document.words, document.sentence_starts) == (
        ["New York", "won", ".", "Yes"],
        [0, 3, 4],
    )
    assert not doc.has_annotation("SENT_START")


def event(start, end, **more):
    return {"mentions": [{"start": start, "end": end, "kind": "event"} | more]}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        (event(5, 99), "5-99 lies outside the text of 9 characters"),
        (event(-1, 2), "outside the text"),
        (event(5, 5), "is empty"),
        (event(4, 5), "covers no word"),
        (event(0.5, 4), "0.5 is no offset"),
        (event(0, 4, kind="evnt"), 'Did you mean "event"'),
        (event(0, 4, spans=[[0, 2], [5, 8]]), "outside it"),
        ({"sentences": [[[0, 4], [2, 8]]]}, "overlaps"),
        ({"sentences": [[0, 4]]}, "offset pairs"),
        ({"text": None}, 'no "text"'),
        (
            {
                "sentences": [[[0, 4], [5, 8]]],
                "parse": dict.fromkeys(["lemmas", "tags", "relations"], ("x", "x"))
                | {"heads": [1, 0]},
            },
            "no tree",
        ),
    ],
)
def test_a_bad_document_is_named_with_its_fault(fields, message):
    with pytest.raises(InputError, match=f"^document 2.*{message}"):
        as_documents(["Fine.", {"text": "Acme won."} | fields])


def test_a_repeated_id_names_both_documents():
    with pytest.raises(InputError, match="document 1 and document 2 both"):
        as_documents([Document("a", "A"), {"id": "a", "text": "B"}])


def test_offsets_that_miss_the_stated_text_are_warned_about():
    with pytest.warns(GraphcorefWarning, match="says 'won', but its offsets give 'on!'"):
        as_documents({"text": "😀 won!"} | event(3, 6, text="won"))


def test_a_document_object_is_made_fit_for_json_as_a_dictionary_is():
    given = Document(7, "Acme\ud800", date=date(2024, 5, 1), meta={"page": 2})
    assert as_documents(given) == [Document("7", "Acme\ufffd", "2024-05-01", {"page": 2})]
    with pytest.warns(GraphcorefWarning, match="no whole date"):
        assert as_documents(Document("a", "", date="May"))[0].meta == {"date": "May"}
    with pytest.raises(InputError, match='document 1: there is no "text" string'):
        as_documents(Document("a", None))
