import pytest

from tests.findings.marked import assembled, event


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Ruiz, the mayor of Lima, has [sold|e] the mill.", "Ruiz has sold the mill"),
        ("Acme [paid|e] $2 billion for Zenith last week.", "Acme paid $2 billion for Zenith"),
        ("Ruiz arrived in Lima and [met|e] the mayor.", "Ruiz met the mayor"),
        ("Ruiz, who [fled|e] to Chile, is rich.", "Ruiz fled to Chile"),
        (
            "Ruiz [told|e] reporters that the mill was safe.",
            "Ruiz told reporters that the mill was safe",
        ),
        ("The [crash|e] of Flight 302 shocked the town.", "The crash of Flight 302"),
        ("Police said that the driver [fled|e] the town.", "The driver fled the town"),
        ("Ruiz: Acme [Broke|e] The Law\n\nIt is late.", "Ruiz: Acme Broke The Law"),
    ],
)
def test_a_title_is_a_short_clause_of_the_text(text, title):
    assert event(text).name == title


@pytest.mark.parametrize(
    "clause",
    [
        "Ruiz did not [steal|e] the money",
        "Ruiz did not [die|e] in the fire on Monday",
        "Ruiz allegedly [stole|e] the money",
        "Acme may [buy|e] Zenith",
        "Acme failed to [buy|e] Zenith",
        "Acme has no plans to [buy|e] Zenith",
        "Ruiz denied that the bank [stole|e] the money",
        "Ruiz did not say that the bank [stole|e] the money",
        "Prosecutors accused Ruiz of [stealing|e] the money",
        "Ruiz did not take or [hide|e] the money",
        "It is unlikely that Acme [bought|e] Zenith",
        "Ruiz denied the [theft|e]",
        "Nobody [stole|e] the money",
    ],
)
def test_without_a_status_a_title_still_keeps_what_doubts_its_event(clause):
    assert event(f"{clause}.").name == clause.replace("[", "").replace("|e]", "")


@pytest.mark.parametrize("opening", ["", "On Monday, "])
def test_a_slip_of_the_parser_costs_no_title_its_subject(opening):
    assert "Acme" in event(opening + "Acme, a maker of tools, [bought|e] Zenith on Monday.").name


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("New data show the rate of theft in the city has [dropped|e] from 9 to 7.", "from 9 to 7"),
        (
            "Families mourned Tuesday one day after rebel troops [killed|e] six.",
            "troops killed six",
        ),
        ("I ask the Council, who among us would [accept|e] this?", "who among us would accept"),
    ],
)
def test_a_title_keeps_the_words_that_make_it_true(text, part):
    assert part in event(text).name


def test_a_title_has_no_dateline_and_no_half_of_a_time():
    text = "LIMA – The army [closed|e] the port earlier this week."
    assert event(text).name == "The army closed the port"


def test_a_condition_and_a_question_stay_what_they_are():
    assert event("If Acme [buys|e] Zenith, prices will rise.").name == "If Acme buys Zenith"
    assert event("Did Ruiz [steal|e] the money?").name == "Did Ruiz steal the money?"


def test_a_status_that_the_words_do_not_show_is_added():
    assert event("Acme [buys|e:planned] Zenith.").name == "Acme buys Zenith (planned)"
    assert event("Acme will [buy|e:planned] Zenith.").name == "Acme will buy Zenith"


def test_the_title_comes_from_a_mention_with_the_status_of_the_chain():
    texts = ["Acme may [buy|e:uncertain] Zenith."] * 2 + ["Acme [bought|e:stated] Zenith."]
    assert event(*texts).name == "Acme may buy Zenith"
    assert (
        event(*texts, dates=["2024-01-01", "2024-01-01", "2024-01-02"]).name == "Acme bought Zenith"
    )


def test_a_disputed_event_says_so():
    texts = "Ruiz [stole|e:stated] the money.", "Ruiz never [stole|e:negated] the money."
    assert event(*texts).name.endswith(" stole the money (disputed)")


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("The army did not [attack|e:negated] the town.", "disputed"),
        ("Nobody [attacked|e:negated] the town.", "disputed"),
        ("There was no [attack|e:negated] on the town.", "disputed"),
        ("The army denied any part in the [attack|e:negated].", "disputed"),
        ("The army has no plans to [attack|e:negated] the town.", "disputed"),
        ("The army decided not to [attack|e:negated] the town.", "disputed"),
        ("Ruiz warned the army not to [attack|e:negated] the town.", "stated"),
        ("The army might not [attack|e:negated] the town.", "stated"),
        ("Oil was not the reason for the [attack|e:negated].", "stated"),
        ("The army [attacked|e:negated] at night.", "stated"),
    ],
)
def test_only_a_negation_that_its_words_bear_out_makes_a_dispute(text, status):
    found = event(text, *["The army [attacked|e:stated] the town."] * 2)
    assert found.status == status
    assert found.mentions[0].status == ("negated" if status == "disputed" else "uncertain")


def test_a_noun_keeps_the_verb_that_withholds_it_though_the_model_states_it():
    text = "The jury did not bring [charges|e:stated] against Ruiz."
    assert event(text).name == "The jury did not bring charges against Ruiz"


def test_one_source_s_claim_is_given_as_theirs():
    text = "[Diaz|d:person] said that the mayor [stole|e:stated] the money."
    assert event(text).name == "Diaz: The mayor stole the money"


def test_a_pronoun_gives_way_only_to_the_one_person_named_near_it():
    ending = " [She|r:person] [resigned|e] from the board."
    assert event("[Ruiz|r:person] is ill." + ending).name == "Ruiz resigned from the board"
    both = "[Ruiz|r:person] is with [Diaz|d:person]."
    assert event(both + ending).name == "She resigned from the board"


def test_a_user_s_names_hold_in_titles():
    text = "[Acme Tools|a:organization] [bought|e] Zenith."
    assert event(text, names={0: "Acme Inc."}).name == "Acme Inc. bought Zenith"
    assert event(text, names={1: "The deal"}).name == "The deal"


@pytest.mark.parametrize(
    "text", ["[!|e]", "[go|e]", '"[(|e] " ,', "a [😀|e] b.", "[said|e], said."]
)
def test_any_mention_gets_a_title_and_any_story_a_name(text):
    result = assembled(text)
    assert result.events[0].name and result.stories[0].name
