import re

import pytest

from tests.findings.marked import assembled


def marked(text):
    return re.sub(r"Ana Ruiz|Diaz", lambda name: f"[{name[0]}|{name[0][0]}:person]", text)


def quotes(text):
    result = assembled(marked(text))
    names, text = {chain.id: chain.name for chain in result.chains}, result.documents[0].text
    return [(text[q.start : q.end], names.get(q.speaker), q.direct) for q in result.quotes]


@pytest.mark.parametrize(
    "text",
    [
        '"The mill is safe," Ana Ruiz told Diaz.',
        'Diaz left. "The mill is safe," said Ana Ruiz, the mayor.',
        '"The mill is safe," Ana Ruiz, a friend of Diaz, said.',
        'Diaz was there when Ana Ruiz said: "The mill is safe."',
        '"The mill is safe," according to Ana Ruiz.',
        'Ana Ruiz said little.\n\n"The mill is safe."',
    ],
)
def test_a_direct_quote_goes_to_its_speaker(text):
    [(words, speaker, _)] = [quote for quote in quotes(text) if quote[2]]
    assert (words[:-2], speaker) == ('"The mill is safe', "Ana Ruiz")


def test_each_of_two_speakers_keeps_their_own_words():
    found = quotes('"It is safe," Diaz said. "I saw it myself."\n\n"It is not," said Ana Ruiz.')
    assert [speaker for _, speaker, _ in found] == ["Diaz", "Diaz", "Ana Ruiz"]


def test_a_quote_that_nobody_is_said_to_speak_has_no_speaker():
    text = 'Diaz said little.\n\nThe town was quiet.\n\n"The mill is safe for now."'
    assert quotes(text) == [('"The mill is safe for now."', None, True)]


def test_titles_and_scare_quotes_are_no_quotes():
    assert quotes('Diaz wrote "War and Peace". The "mill" is a shed.') == []


@pytest.mark.parametrize("text", ["Diaz said that the mill burned.", "the mill burned, Diaz said."])
def test_a_reported_clause_is_an_indirect_quote(text):
    assert quotes(text) == [("the mill burned", "Diaz", False)]


def test_an_embedded_post_goes_to_who_signs_it():
    text = "Diaz said little.\n\nThe mill is safe. — Ana Ruiz (@ruiz) May 4, 2024"
    assert quotes(text) == [("The mill is safe.", "Ana Ruiz", True)]


def test_a_mention_has_the_speaker_of_the_quote_around_it():
    result = assembled(marked("The mill [burned|a], Diaz said. The town [mourned|b]."))
    assert [mention.speaker for mention in result.mentions] == ["en1", None, None]
