import pytest

from graphcoref.data import Document, MentionSpan
from graphcoref.errors import InputError
from graphcoref.parsers.heads import head_token, phrase
from tests.trees import mention, parsed

SENTENCE = parsed(
    "Ana/PROPN/3/nsubj Lund/PROPN/1/flat checked/VERB/0/root into/ADP/6/case the/DET/6/det "
    "Bank/PROPN/3/obl of/ADP/8/case Tarn/PROPN/6/nmod ./PUNCT/3/punct"
)


@pytest.mark.parametrize(
    ("text", "head"),
    [("Ana Lund", "Ana"), ("checked into", "checked"), ("the Bank of Tarn", "Bank"), (".", ".")],
)
def test_the_head_is_the_content_word_that_the_rest_depends_on(text, head):
    assert SENTENCE.words[head_token(SENTENCE, mention(SENTENCE, text))] == head


def test_the_gap_of_a_discontinuous_mention_cannot_hold_its_head():
    pieces = (SENTENCE.tokens[0], SENTENCE.tokens[3])
    assert head_token(SENTENCE, MentionSpan(0, pieces[1][1], "entity", spans=pieces)) == 0


def test_a_mention_of_only_space_takes_the_next_word():
    assert head_token(SENTENCE, MentionSpan(3, 4, "entity")) == 1


def test_a_phrase_leaves_out_its_own_preposition():
    assert [SENTENCE.words[at] for at in phrase(SENTENCE, 5)] == ["the", "Bank", "of", "Tarn"]


def test_the_phrase_of_a_predicate_noun_leaves_out_its_clause():
    document = parsed("Acme/PROPN/4/nsubj is/AUX/4/cop a/DET/4/det bank/NOUN/0/root")
    assert phrase(document, 3) == range(2, 4)


def test_an_unparsed_document_is_refused():
    with pytest.raises(InputError, match="not parsed"):
        phrase(Document("raw", "Acme"), 0)
