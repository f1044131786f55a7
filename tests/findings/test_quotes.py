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
        '"The mill is safe," said House of Commons Speaker Ana Ruiz.',
        'Diaz said little.\n\n"The mill is safe." — Ana Ruiz, mayor',
        'Diaz said little.\n\nAna Ruiz: "The mill is safe."',
        'Ana Ruiz said that "The mill is safe," according to Diaz.',
        'Diaz said little. Ana Ruiz stood by her view "The mill is safe."',
    ],
)
def test_a_direct_quote_goes_to_its_speaker(text):
    [(words, speaker, _)] = [quote for quote in quotes(text) if quote[2]]
    assert (words[:-2], speaker) == ('"The mill is safe', "Ana Ruiz")


def test_each_of_two_speakers_keeps_their_own_words():
    found = quotes('"It is safe," Diaz said. "I saw it myself."\n\n"It is not," said Ana Ruiz.')
    assert [speaker for _, speaker, _ in found] == ["Diaz", "Diaz", "Ana Ruiz"]


def test_a_speaker_goes_on_after_the_one_who_relays_the_words():
    found = quotes('"It is safe," Ana Ruiz said, according to Diaz. "I saw it all myself."')
    assert [speaker for _, speaker, direct in found if direct] == ["Ana Ruiz", "Ana Ruiz"]


def test_a_name_that_looks_like_an_adjective_speaks_and_names_its_chain():
    result = assembled('The [lawyer|y:person] left. "It is safe here," [Young|y:person] adds.')
    assert [(each.name, result.quotes[0].speaker) for each in result.chains] == [("Young", "en1")]


def test_to_add_a_thing_is_not_to_speak():
    assert quotes("Sales rise at the mill, Diaz adds 200 jobs.") == []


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
