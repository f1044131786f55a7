import numpy as np

from graphcoref.findings.roles import attested_roles

AGENT, PATIENT = 0, 1


def roles(*rows):
    """Mentions 0 to 2 are one event, 3 to 5 one entity, and 6 another."""
    return [key for key, _ in attested_roles(np.array(rows), [0, 0, 0, 1, 1, 1, 2])]


def test_a_role_that_is_outvoted_two_to_one_is_dropped():
    rows = [(0, 3, PATIENT), (1, 4, AGENT), (2, 5, AGENT), (0, 6, PATIENT)]
    assert roles(*rows) == [(0, 1, AGENT), (0, 2, PATIENT)]


def test_an_entity_may_act_on_itself():
    assert roles((0, 3, AGENT), (0, 4, PATIENT)) == [(0, 1, AGENT), (0, 1, PATIENT)]
