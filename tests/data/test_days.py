"""Days and figures of marked words, through the shipped parser. Today is Wednesday 6 March."""

import re
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphcoref.data import Document, MentionSpan
from graphcoref.data.days import Days, Time, mention_days, mention_times
from graphcoref.data.days.expressions import find_expressions
from graphcoref.data.days.reading import read
from graphcoref.data.days.tense import Tense
from graphcoref.data.figures import Figure, mention_figures
from graphcoref.data.numbers import spell_figure
from graphcoref.errors import InputError
from graphcoref.evaluation.corpora.eventstoryline import read_eventstoryline
from graphcoref.parsers import load_parser


@pytest.fixture(scope="module")
def article():
    """Parses a text with its [events] and {times} marked."""
    parser = load_parser()

    def parse(marked, date="2024-03-06"):
        mentions = tuple(
            MentionSpan(
                match.start() - 2 * number,
                match.end() - 2 * number - 2,
                *(["event"] if match[0][0] == "[" else ["entity", "time"]),
            )
            for number, match in enumerate(re.finditer(r"\[.*?]|{.*?}", marked))
        )
        text = re.sub(r"[][{}]", "", marked)
        return parser.parse([Document("a", text, date, mentions=mentions)])[0]

    return parse


def days(spelling):
    if spelling is None:
        return None
    start, _, end = spelling.partition("..")
    return Days(date.fromisoformat(start), date.fromisoformat(end or start))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The mill closed on {Monday}.", "2024-03-04"),
        ("The mill will close on {Monday}.", "2024-03-11"),
        ("The mill closed on {Wednesday}.", "2024-03-06"),
        ("The mill closed {last Wednesday}.", "2024-02-28"),
        ("The mill closed {two days ago}.", "2024-03-04"),
        ("The mill closed {last night}.", "2024-03-05"),
        ("The mill closed at {3 p.m.} on Sunday.", "2024-03-03"),
        ("The mill closed over {the weekend}.", "2024-03-02..2024-03-03"),
        ("The mill closed {last week}.", "2024-02-26..2024-03-03"),
        ("The mill closed {earlier this month}.", "2024-03-01..2024-03-06"),
        ("The mill closed {last March}.", "2023-03-01..2023-03-31"),
        ("The mill closed in {November}.", "2023-11-01..2023-11-30"),
        ("The mill will close in {November}.", "2024-11-01..2024-11-30"),
        ("The mill will open for the first time since {November}.", "2023-11-01..2023-11-30"),
        ("The mill closed on {Feb. 29}.", "2024-02-29"),
        ("The mill closed on {4 May 2019}.", "2019-05-04"),
        ("The mill closed in {2016}.", "2016-01-01..2016-12-31"),
        ("The mill burned on Monday. It closed {the next day}.", "2024-03-05"),
        ('Ruiz spoke to police. "We closed {yesterday}," she said on Monday.', "2024-03-03"),
        ("It opened on Friday. It closed at {3 p.m.} (2000 GMT) on Sunday.", "2024-03-03"),
        ("The miller was convicted {last month} of fraud.", "2024-02-01..2024-02-29"),
        ("The mill ran between 2011 and {2016}.", "2016-01-01..2016-12-31"),
        ("She was jailed for a {2016} attempted robbery.", "2016-01-01..2016-12-31"),
        ("The hearing was adjourned until {Monday}.", "2024-03-11"),
        ("The hearing was adjourned for lunch on {Monday}.", "2024-03-04"),
        ("The hearing was postponed until {January}.", "2024-01-01..2024-01-31"),
        ("The crew was able to leave on {Saturday}.", "2024-03-02"),
        ("The miller spent his {last year} in Lisbon.", None),
        ("The mill burned on the {last night} of the fair.", None),
        ("Prices rose in {last week} of trading.", None),
        ("The mill hired between 1500 and {2000}.", None),
        ("The mill closed on {February 30}.", None),
        ("The mill closed on {FRİDAY}, its last day.", None),
        ("The mill closes every {Monday}.", None),
        ("The mill closed at {3 p.m.}", None),
        ("The mill opened in 2016 and closed in {October} of that year.", None),
        ("The mill opened in 2016. It closed in {June}.", None),
        ("Theresa {May} closed the mill.", None),
        ("She told the {Sunday} Times about it.", None),
        ("The mill hired {2000} workers.", None),
    ],
)
def test_a_time_is_read_against_the_articles_date(article, text, expected):
    assert mention_days(article(text)) == [days(expected)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sunday's [crash] closed the road.", ["2024-03-03"]),
        ("A man was [shot] and [killed] on Monday.", ["2024-03-04"] * 2),
        ("The [shooting] [happened] on Monday.", ["2024-03-04"] * 2),
        ("She [died] in a [crash] on Monday.", ["2024-03-04"] * 2),
        ("Police [said] on Monday that a man was [shot].", ["2024-03-04", None]),
        ("Ruiz [said] Monday she will [resign].", ["2024-03-04", None]),
        ("A man was [charged] on Monday in the [killing] of a clerk.", ["2024-03-04", None]),
        ("He [died] on Tuesday after being [shot] on Sunday.", ["2024-03-05", "2024-03-03"]),
        ("Acme [agreed] on Monday to [buy] Brightwell.", ["2024-03-04", None]),
        ("The [trial] is [set] for March 20.", ["2024-03-20", None]),
        ("The mill was [shut] until March 1, when a crew [arrived].", [None, "2024-03-01"]),
        ("She [asked] on Monday when the mill would [open].", ["2024-03-04", None]),
        ("A clerk was last night being [questioned] by police.", ["2024-03-05"]),
        ("The [vote] was Monday [following] a delay.", ["2024-03-04", None]),
        ("It sank on March 1. A diver [found] it after 2 p.m.", ["2024-03-01"]),
        ("He [fled] on Monday while being [moved] to a clinic.", ["2024-03-04"] * 2),
        ("The pier was [destroyed] by a [storm] on Monday.", ["2024-03-04"] * 2),
        ("The pier was [closed] on Monday by a [ruling].", ["2024-03-04", None]),
        ("The mill [caught] [fire] on Monday.", ["2024-03-04"] * 2),
        ("The parade [turned] into a [brawl] on Monday.", ["2024-03-04"] * 2),
        ("Police [looked] into the [brawl] on Monday.", ["2024-03-04", None]),
        ("She saw Sunday's [crash], in which two men [died].", ["2024-03-03"] * 2),
        ("He was [arrested] on Monday at the mill where he [worked].", ["2024-03-04", None]),
        ("The film [shows] him [leaving] the bank on Monday.", [None, "2024-03-04"]),
        ("She was [fined] for fraud and [lying] to police on Monday.", [None, "2024-03-04"]),
        ("The mill has been [closed] since Monday.", [None]),
        ("The mill [closed].", [None]),
    ],
)
def test_an_event_takes_only_its_own_time(article, text, expected):
    assert mention_days(article(text)) == list(map(days, expected))


def test_a_future_verb_does_not_move_an_earlier_event_ahead(article):
    crash, burial = mention_days(article("Victims of Sunday's [crash] will be [buried] on Friday."))
    assert crash != days("2024-03-10")
    assert burial == days("2024-03-08")


@pytest.mark.parametrize("published", [None, "some day"])
def test_an_undated_article_gives_only_whole_dates_but_keeps_the_words(article, published):
    document = article("It [opened] on March 4, 2019. It [closed] on Monday, June 5.", published)
    assert mention_days(document) == [days("2019-03-04"), None]
    assert mention_times(document) == [Time(None, 3, 4, 2019), Time(0, 6, 5, None)]


def test_the_local_day_of_a_timestamp_counts(article):
    document = article("It [closed] yesterday.", "2024-03-06T23:30:00-08:00")
    assert mention_days(document) == [days("2024-03-05")]


@given(st.dates(), st.sampled_from(Tense))
def test_any_articles_date_gives_ordered_days_or_none(today, tense):
    text = "next year; last Monday; Feb. 29; 9 weeks ago; later this week; the weekend; in May"
    document = Document("a", text, sentences=(((0, len(text)),),))
    expressions = find_expressions(document)
    assert len(expressions) == 7
    for expression in expressions:
        found = read(expression, today, tense)
        assert found is None or found.start <= found.end


def test_an_unparsed_document_is_refused():
    with pytest.raises(InputError, match="not parsed"):
        mention_days(Document("a", "It closed on Monday."))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The blast [killed] 12 people.", [Figure(12, "people")]),
        ("Nine workers [died].", [Figure(9, "workers")]),
        ("One person [died].", [Figure(1, "people")]),
        ("The crash [killed] at least 140.", [Figure(140, "people", "at least")]),
        ("The fire [destroyed] about twenty-five homes.", [Figure(25, "homes", "about")]),
        ("Acme [bought] it for $2.4 billion.", [Figure(2_400_000_000, "dollars")]),
        ("Acme [paid] £5m.", [Figure(5_000_000, "pounds")]),
        ("The rate [fell] to 7.7% from 7.9%.", [Figure(7.7, "percent")]),
        ("The rate [edged] up to 7.9%.", [Figure(7.9, "percent")]),
        ("A magnitude 6.1 [earthquake] struck.", [Figure(6.1, "magnitude")]),
        ("Quake hits, [killing] 14\n\nA magnitude 6.4 quake struck.", [Figure(14, "people")]),
        ("A 34-year-old man [crashed] a Boeing 737 on March 4, 2019 at 3 p.m.", []),
        ("Ana Ruiz, 34, was [killed] two days ago.", []),
        ("Police [said] that 12 people died.", []),
    ],
)
def test_figures_are_the_counts_and_amounts_in_an_events_roles(article, text, expected):
    assert mention_figures(article(text)) == [tuple(expected)]


@pytest.mark.parametrize(
    ("figure", "spelled"),
    [
        (Figure(1200, "people", "at least"), "at least 1,200 people"),
        (Figure(2_400_000_000, "dollars"), "2.4 billion dollars"),
        (Figure(2_400_001, "votes"), "2,400,001 votes"),
        (Figure(6.4, "magnitude"), "magnitude 6.4"),
    ],
)
def test_a_figure_is_spelled_without_rounding(figure, spelled):
    assert spell_figure(*figure) == spelled


def test_eventstoryline_has_its_articles_dates_and_labelled_days(shared_data):
    articles = read_eventstoryline(shared_data / "eventstoryline" / "train-topics.tar.gz")
    assert len(articles) == 179
    document, labels, *_ = next(each for each in articles if each.document.id == "1_12ecbplus")
    assert document.date == "2013-05-02"
    kinds = {
        mention.kind for mention, label in zip(document.mentions, labels, strict=True) if label
    }
    assert kinds == {"event", "entity"}
    assert set(labels) == {None, days("2013-05-02")}
