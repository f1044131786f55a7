import pytest
import spacy
from spacy.training import Example

from graphcoref.data import Document
from graphcoref.errors import ModelError
from graphcoref.parsers import Word, load_parser
from graphcoref.parsers.spacy_labels import to_universal
from tests.trees import parsed


@pytest.mark.parametrize(
    ("clear", "universal"),
    [
        (
            "Zenith/PROPN/3/nsubjpass was/AUX/3/auxpass bought/VERB/0/ROOT by/ADP/3/agent "
            "Acme/PROPN/4/pobj in/ADP/3/prep May/PROPN/6/pobj",
            "3/nsubj:pass 3/aux:pass 0/root 5/case 3/obl:agent 7/case 3/obl",
        ),
        (
            "Acme/PROPN/3/poss 's/PART/1/case purchase/NOUN/0/ROOT of/ADP/3/prep "
            "Zenith/PROPN/4/pobj",
            "3/nmod:poss 1/case 0/root 5/case 3/nmod",
        ),
        (
            "Acme/PROPN/2/nsubj is/AUX/0/ROOT/be a/DET/4/det bank/NOUN/2/attr ./PUNCT/2/punct",
            "4/nsubj 4/cop 4/det 0/root 4/punct",
        ),
        (
            "fined/VERB/0/ROOT Lund/PROPN/1/dobj for/ADP/1/prep lying/VERB/3/pcomp",
            "0/root 1/obj 4/mark 1/advcl",
        ),
        (
            "ran/VERB/0/ROOT out/ADP/1/prep of/ADP/2/prep Tarn/PROPN/3/pobj",
            "0/root 4/case 4/case 1/obl",
        ),
    ],
)
def test_spacys_english_trees_become_universal(clear, universal):
    parse = parsed(clear).parse
    words = to_universal(list(map(Word, parse.lemmas, parse.tags, parse.heads, parse.relations)))
    assert " ".join(f"{word.head + 1}/{word.relation}" for word in words) == universal


def test_a_model_in_a_folder_parses_our_tokens(tmp_path):
    spacy.util.fix_random_seed(0)
    model = spacy.blank("en")
    model.add_pipe("parser", config={"min_action_freq": 1})
    gold = {"heads": [1, 1, 1], "deps": ["nsubj", "ROOT", "dobj"]}
    examples = [Example.from_dict(model.make_doc("Acme bought Zenith"), gold)]
    optimizer = model.initialize(lambda: examples)
    for _ in range(20):
        model.update(examples, sgd=optimizer)
    model.to_disk(tmp_path)
    parser = load_parser(f"spacy:{tmp_path}")
    (document,) = parser.parse([Document("d", "Acme  bought\nZenith")])
    assert document.parse.heads == (1, -1, 1)
    assert document.parse.relations == ("nsubj", "root", "obj")
    assert parser.fingerprint != load_parser().fingerprint


@pytest.mark.parametrize(
    ("model", "message"), [("no_such_model", "spacy download"), ("blank:en", "no dependency")]
)
def test_an_unusable_model_is_refused(model, message):
    with pytest.raises(ModelError, match=message):
        load_parser(f"spacy:{model}").parse([Document("d", "Hello")])
