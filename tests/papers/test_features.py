import pytest
import spacy
import torch

from graphcoref.errors import InputError
from graphcoref.model.storage import PROBE
from graphcoref.papers import substitute
from graphcoref.papers.features.lexical import DependencyLemmas, Lemma, Word
from graphcoref.papers.features.symbols import Characters, PartOfSpeech
from graphcoref.papers.features.vector_files import CHARACTERS, load_vectors
from graphcoref.papers.scorers.mention_pairs import mention_matrices
from graphcoref.papers.scorers.paths import depths, in_subset, partners
from tests.papers.helpers import batch_of, column, parsed

GLOVE = "dog 1 0\ndogs 2 0\nchase 0 4\ncat 3 6\n"
CHASE = parsed("a", "Dogs>1 chase>1 cats>1").document


@pytest.fixture
def vectors(tmp_path):
    def write(text=GLOVE):
        (tmp_path / "vectors.txt").write_bytes(text.encode())
        return str(tmp_path / "vectors.txt")

    return write


@pytest.mark.parametrize(
    "text",
    [GLOVE, f"4 2\n{GLOVE}", f"\ufeff{GLOVE}".replace("\n", " \r\n"), f"{GLOVE}. . . 5 5\n\n"],
    ids=["glove", "word2vec", "windows", "spaces in a word"],
)
def test_vector_files_are_read_with_lower_case_as_a_fallback(vectors, text):
    assert load_vectors(vectors(text)).lookup(["dog", "Cat"]).tolist() == [[1, 0], [3, 6]]


def test_an_unknown_word_is_like_itself_alone(vectors):
    one, same, other = load_vectors(vectors()).lookup(["zorp", "Zorp", "blip"])
    assert torch.equal(one, same)
    assert not torch.equal(one, other)


@pytest.mark.parametrize("text", ["", "just some words\n", "dog 1 2\ncat 1\n", "dog 1 nan\n"])
def test_a_file_of_other_things_is_refused(vectors, text):
    with pytest.raises(InputError, match=r"vectors\.txt: .* Give a GloVe or word2vec text file"):
        load_vectors(vectors(text))


def test_a_missing_file_is_met_with_its_origin():
    with pytest.raises(InputError, match=r"nlp\.stanford\.edu.*reproduce\.substitute"):
        Word(vectors="absent.txt")
    with pytest.raises(InputError, match="minimaxir/char-embeddings"):
        Characters(vectors="absent.txt")


def test_the_substitute_file_holds_a_spacy_models_lower_case_words(tmp_path):
    model = spacy.blank("en")
    for word, vector in {"dog": [1, 2], "Dog": [3, 4], "hot dog": [5, 6]}.items():
        model.vocab.set_vector(word, torch.tensor(vector).float().numpy())
    model.to_disk(tmp_path / "model")
    substitute.write_vectors(str(tmp_path / "model"), tmp_path / "words.txt")
    assert (tmp_path / "words.txt").read_text() == "dog 1.000 2.000\n"


def test_word_and_lemma_look_up_different_spellings(vectors):
    assert Word(vectors=vectors()).prepare([CHASE])[0].tolist() == [2, 0]
    assert Lemma(vectors=vectors()).prepare([CHASE]).tolist() == [[1, 0], [0, 4], [3, 6]]


def test_dependency_gives_the_parent_and_the_mean_of_the_children(vectors):
    rows = DependencyLemmas(vectors=vectors()).prepare([CHASE])
    assert rows.tolist() == [[0, 4, 0, 0], [0, 0, 2, 3], [0, 4, 0, 0]]


@pytest.mark.parametrize("file", [None, CHARACTERS])
def test_characters_stand_in_their_places_cut_or_padded(file):
    feature = Characters(vectors=file, length=3, size=4)
    short, long = feature(feature.prepare([parsed("a", "Ab>0 baba>0").document])).view(2, 3, 4)
    assert torch.equal(short[:2], long[[1, 0]])
    assert torch.equal(long[0], long[2])
    assert not torch.equal(short[0], short[1])
    assert not short[2].any()


def test_characters_that_are_close_in_the_file_stay_close(vectors):
    feature = Characters(vectors=vectors("a 9 0 0\nb 9 0 0.1\nc -9 0 0\n"), length=3, size=2)
    a, b, c = feature(feature.prepare([parsed("a", "abc>0").document])).view(3, 2)
    assert torch.dist(a, b) < torch.dist(a, c) / 100


def test_each_part_of_speech_has_its_own_vector():
    feature = PartOfSpeech()
    acme, bought, zenith = feature(feature.prepare([PROBE]))
    assert torch.equal(acme, zenith)
    assert not torch.equal(acme, bought)


def test_a_mentions_row_is_a_sum_and_its_context_is_padded_with_zeros():
    batch = batch_of(parsed("a", "Hi>0", "she>1 checked>1/x into>1/+ rehab>1 again>1"))
    matrices = mention_matrices(batch, column(100, 1, 2, 4, 8, 16), context=2)
    assert matrices.flatten().tolist() == [0, 1, 2 + 4, 8, 16]


def test_partners_are_those_of_the_shortest_paths():
    # As in the thesis's Figure 5.7: Lohan lies one step below "checked", and Ford two.
    sentence = "Lohan>1/L checked>5/c Ford>3/F Center>1 rep>5/R told>5/t People>5/P"
    batch = batch_of(parsed("a", sentence, "Ford>0/F", "left>0/l"))
    lohan, checked, ford, rep, told, people = range(6)
    assert set(map(tuple, partners(batch))) == {
        *[(checked, lohan), (told, rep), (told, people)],
        *[(lohan, checked), (ford, checked), (rep, told), (people, told)],
    }
    assert depths(batch).tolist() == [3, 2, 4, 2, 1, 2, 1, 1]
    assert in_subset(batch, "roots").nonzero()[0].tolist() == [told, 6, 7]
    assert in_subset(batch, "partnered").tolist() == [True] * 6 + [False] * 2
