"""The first pass's contraction, and the rule that clashing names stay apart."""

from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from graphcoref.graphs.candidate.columns.names import name_column, plain_name
from graphcoref.graphs.candidate.columns.words import PRONOUNS
from graphcoref.graphs.cluster.articles import Antecedents, article_steps
from graphcoref.graphs.cluster.clusterers.base import final
from graphcoref.graphs.cluster.clusterers.contraction import Contraction
from graphcoref.graphs.cluster.names import keep_names_apart, name_sums
from graphcoref.graphs.dependency.graph import relation_id
from graphcoref.model.linking import Constraints
from tests.tables import graph_of, groups, table_of


def names_of(words):
    return name_column([plain_name(word) if word[0].isupper() else "" for word in words])


def article(words, probabilities, owner=None):
    """`probabilities` maps an antecedent and the mention that would take it to a probability.

    The mention at `owner` is a possessive of the next one.
    """
    names = names_of(words)
    starts = 30 * np.arange(len(words))
    places = {"start": starts, "end": starts + 8, "sentence_at": starts * 0}
    places |= {"head_at": starts, "governor_at": starts + 30}
    places["relation"] = (np.arange(len(words)) == owner) * relation_id("nmod:poss")
    pronouns = np.array([PRONOUNS.get(word, 0) for word in words])
    table = table_of(
        [1] * len(words), name=names, named=names[:, 0] > 0, pronoun=pronouns, **places
    )
    scored = Antecedents(np.array(list(probabilities)), np.array(list(probabilities.values())))
    return table.with_columns(scored.columns(table))


def chains(table, threshold=0.5, **pairs):
    constraints = Constraints(**{name: np.array(rows) for name, rows in pairs.items()})
    return groups(
        final(article_steps(table, np.full(2, threshold), **vars(constraints))).graph.labels
    )


def test_a_pronoun_adds_up_its_probability_over_a_chain():
    table = article(["Ana Ruiz", "Ruiz", "she"], {(0, 1): 0.9, (0, 2): 0.3, (1, 2): 0.3})
    assert chains(table) == {frozenset({0, 1, 2})}
    assert chains(table, 0.7) == {frozenset({0, 1}), frozenset({2})}


def test_a_pronoun_takes_one_antecedent_however_low_the_threshold():
    table = article(["mayor", "judge", "she"], {(0, 2): 0.45, (1, 2): 0.4})
    assert chains(table, 0.1) == {frozenset({0, 2}), frozenset({1})}


def test_a_description_does_not_bridge_two_names():
    table = article(["Ana Ruiz", "mayor", "Leo Diaz"], {(0, 1): 0.99, (1, 2): 0.9})
    assert chains(table) == {frozenset({0, 1}), frozenset({2})}


def test_only_a_sure_link_between_names_side_by_side_makes_an_alias():
    assert len(chains(article(["Acme", "Zenith"], {(0, 1): 0.6}))) == 2
    assert len(chains(article(["Acme", "mill", "Zenith"], {(0, 2): 0.99}))) == 3
    assert len(chains(article(["Acme", "Zenith"], {(0, 1): 0.99}))) == 1


def test_she_does_not_join_a_chain_of_he():
    table = article(["Sam", "he", "she"], {(0, 1): 0.99, (0, 2): 0.8})
    assert chains(table) == {frozenset({0, 1}), frozenset({2})}


def test_an_owner_stays_apart_from_what_it_owns_even_by_way_of_a_third_mention():
    words, probabilities = ["Ruiz", "her", "envoy"], {(0, 1): 0.99, (0, 2): 0.8}
    assert len(chains(article(words, probabilities))) == 1
    assert chains(article(words, probabilities, owner=1)) == {frozenset({0, 1}), frozenset({2})}
    assert len(chains(article(words, probabilities, owner=1), joined=[[1, 2]])) == 1


def test_we_may_be_our_country():
    assert len(chains(article(["our", "country"], {(1, 0): 0.9}, owner=0))) == 1


def test_a_corrected_pronoun_leaves_its_old_chain_behind():
    table = article(["Ana Ruiz", "Eva Diaz", "she"], {(0, 2): 0.99})
    assert chains(table, joined=[[1, 2]]) == {frozenset({0}), frozenset({1, 2})}
    assert len(chains(table, barred=[[0, 2]])) == 3


def test_a_part_of_the_table_keeps_the_antecedents_that_it_has():
    table = article(["a", "b", "c", "d"], {(0, 3): 0.5, (1, 3): 0.25, (3, 2): 0.75})
    assert Antecedents.of(table.select(np.array([0, 2, 3]))).pairs.tolist() == [[2, 1], [0, 2]]


WORDS = ["Ana Ruiz", "Leo Ruiz", "Eva Diaz", "Ruiz", "Ruiz", "mayor", "mayor", "judge", "winner"]


@given(st.lists(st.floats(0.5, 1), min_size=36, max_size=36), st.sampled_from([0, 0.5, 9]))
def test_no_scores_put_two_people_in_one_chain(scores, growth):
    graph = graph_of(
        dict(zip(combinations(range(9), 2), scores, strict=True)), sums=name_sums(names_of(WORDS))
    )
    contraction = Contraction(growth=growth)
    last = contraction(graph, lambda g: keep_names_apart(g, g.edges.highest), np.full(2, 0.4))
    labels = last.graph.labels
    assert len(set(labels[:3])) == len(set(labels)) == 3
    assert {labels[3], labels[4]} <= {labels[0], labels[1]}
