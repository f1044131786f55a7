import numpy as np

from graphcoref.findings.roles import attested_roles
from tests.findings.marked import assembled

AGENT, PATIENT = 0, 1


def roles(*rows):
    """Mentions 0 to 2 are one event, 3 to 5 one entity, and 6 another."""
    return [key for key, _ in attested_roles(np.array(rows), np.array([0, 0, 0, 1, 1, 1, 2]))]


def test_a_role_that_is_outvoted_two_to_one_is_dropped():
    rows = [(0, 3, PATIENT), (1, 4, AGENT), (2, 5, AGENT), (0, 6, PATIENT)]
    assert roles(*rows) == [(0, 1, AGENT), (0, 2, PATIENT)]


def test_an_entity_may_act_on_itself():
    assert roles((0, 3, AGENT), (0, 4, PATIENT)) == [(0, 1, AGENT), (0, 1, PATIENT)]


def cast(text, *roles):
    [event] = assembled(text, roles=[(0, row, role) for row, role in roles]).events
    return [(argument.role, argument.entity.name) for argument in event.arguments]


def test_a_bare_number_is_no_participant():
    text = "The [quake|e] of [6.4|n:other] hit [Lima|l:place]."
    assert cast(text, (1, "patient"), (2, "place")) == [("place", "Lima")]


def test_a_pronoun_without_a_name_is_listed_only_if_nothing_else_is():
    text = "[Fired|e] by [him|h:person] and [Acme|a:organization]."
    assert cast(text, (1, "agent"), (2, "agent")) == [("agent", "Acme")]
    assert cast(text, (1, "agent")) == [("agent", "him")]
