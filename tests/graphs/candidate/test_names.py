import pytest

from graphcoref.graphs.candidate.columns.names import Match, Names, name_column, plain_name


def fit(one, other):
    names = Names.of(name_column([plain_name(one), plain_name(other), ""]))
    [forth], [back] = (names.between(*names.numbers[[[a], [b]],]) for a, b in ((0, 1), (1, 0)))
    assert forth == back
    return forth


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("President José Núñez's", "JOSE NUNEZ", Match.SAME),
        ("Department of Health", "the Health Department", Match.SAME),
        ("Mike Okafor", "Michael Okafor", Match.SAME),
        ("Lindqvist", "Lindqvsit", Match.SAME),
        ("Kenya", "Kenyan", Match.SAME),
        ("U.S.", "US", Match.SAME),
        ("Okafor", "Ada Okafor", Match.END),
        ("Ada", "Ada Okafor", Match.START),
        ("A. Okafor", "Ada N. Okafor", Match.END),
        ("Okafor", "Sam Okafor Jr.", Match.START),
        ("U.S.", "United States", Match.ACRONYM),
        ("UN", "United Nations Security Council", Match.NONE),
        ("CDC", "U.S. Centers for Disease Control and Prevention", Match.ACRONYM),
        ("Ada Okafor", "Sam Okafor", Match.NONE),
        ("Sam Okafor", "Sam Okafor Jr.", Match.NONE),
        ("Sam W. Okafor", "Sam H.W. Okafor", Match.NONE),
        ("North Korea", "South Korea", Match.NONE),
        ("Iran", "Iraq", Match.NONE),
        ("Okafor", "", Match.NONE),
    ],
)
def test_how_two_names_fit(one, other, expected):
    assert fit(one, other) == expected


def test_a_name_that_is_cut_inside_a_letter_still_fits_itself():
    assert fit("a" + "ж" * 80, "a" + "ж" * 80) == Match.SAME
