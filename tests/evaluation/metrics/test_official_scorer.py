import csv
import warnings

import pytest

from graphcoref.errors import GraphcorefWarning
from graphcoref.formats.conll_keys import read_key_and_response
from graphcoref.metrics import score_blocks


def chains(key, response):
    blocks = read_key_and_response(key, response)
    return [(list(gold.chains.values()), list(found.chains.values())) for gold, found in blocks]


def test_every_case_scores_as_in_the_official_scorer(shared_data):
    folder = shared_data / "scorer-cases"
    rows = list(csv.DictReader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t"))
    warned = set()
    for row in rows:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", GraphcorefWarning)
            scores = score_blocks(chains(folder / row["key"], folder / row["response"]))
        expected = {name: float(row[name]) for name in ("recall", "precision", "f1")}
        assert scores.to_dict()[row["metric"]] == pytest.approx(expected, abs=2e-4), row
        if caught:
            warned.add(row["response"])
    assert warned == {f"conll/TC-A-{number}.response" for number in (7, 8, 9)}


def test_hddcrp_scores_as_published_with_and_without_its_spurious_mentions(shared_data):
    files = (shared_data / f"yang2015/{side}.CD.semeval.txt.gz" for side in ("gold", "predict"))
    with pytest.warns(GraphcorefWarning, match="39_ecbplus.* 6655 tokens, but 6664"):
        blocks = chains(*files)
    scores = score_blocks(blocks)
    found = (scores.muc.f1, scores.bcub.f1, scores.ceafe.f1)
    assert found == pytest.approx((0.6913, 0.5565, 0.4787), abs=2e-4)
    filtered = [
        (key, [set(chain) & set().union(*key) for chain in response]) for key, response in blocks
    ]
    assert (round(scores.conll, 3), round(score_blocks(filtered).conll, 3)) == (0.576, 0.630)
