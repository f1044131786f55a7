import networkx
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from graphcoref.graphs.candidate.columns.forms import Form
from graphcoref.graphs.candidate.retrieval.antecedents import Antecedents
from tests.tables import table_of

MENTION = st.tuples(st.integers(0, 1), st.integers(0, 1), st.sampled_from(Form), st.integers(0, 3))


@given(st.lists(MENTION, min_size=1, max_size=25))
def test_candidates_stay_in_their_article_and_kind_and_form_no_circle(mentions):
    documents, kinds, forms, words = np.array(sorted(mentions, key=lambda row: row[0])).T
    table = table_of(kinds, documents, form=forms, lemma=words, last_word=words)
    pairs = Antecedents(before=3, ahead=2, same=2)(table, None)
    assert all(np.equal(*column[pairs].T).all() for column in (documents, kinds))
    assert (forms[pairs[forms[pairs[:, 1]] == Form.NOUN, 0]] == Form.NOUN).all()
    assert networkx.is_directed_acyclic_graph(networkx.DiGraph(pairs.tolist()))


def test_a_word_finds_itself_far_back_and_i_finds_the_speaker_ahead():
    forms, words = np.array([0, 0, 0, 0, 2, 1]), np.array([7, 1, 2, 7, 3, 4])
    table = table_of([1] * 6, form=forms, lemma=words, last_word=words)
    pairs = Antecedents(before=1, ahead=1, same=1)(table, None).tolist()
    assert pairs == [[0, 1], [1, 2], [0, 3], [2, 3], [3, 4], [5, 4]]
