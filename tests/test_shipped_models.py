"""What went into the weights that ship, and that their scores need nothing but the texts."""

import json
import random

import pytest

import graphcoref
from graphcoref.cli.main import main
from graphcoref.evaluation import evaluate, get_protocol, load_corpus, validated_only
from graphcoref.files import WEIGHTS, model_names
from graphcoref.metrics import score_chains


@pytest.mark.parametrize("name", model_names())
def test_no_test_topic_went_into_a_shipped_model(name):
    manifest = json.loads((WEIGHTS / name / "manifest.json").read_text())
    ecbplus = [int(t) for t in manifest["train_topics"] + manifest["dev_topics"] if t.isdigit()]
    assert (len(set(ecbplus)), max(ecbplus)) == (33, 35)
    assert sum(topic.isdigit() for topic in manifest["train_topics"]) == 25


def test_the_weights_keep_to_their_budget():
    def megabytes(name):
        return sum(path.stat().st_size for path in (WEIGHTS / name).rglob("*")) / 1e6

    assert all(
        0 < megabytes(name) < most
        for name, most in [("parser", 15), ("default", 15), ("accurate", 20)]
    )


@pytest.mark.slow
def test_resolve_scores_on_shuffled_lines_as_evaluate_does(shared_data, tmp_path):
    corpus = load_corpus(shared_data / "ecbplus")
    scores = evaluate(graphcoref.load(), corpus).scores

    test = list(map(validated_only, get_protocol("gold-mentions").split(corpus, "test")))
    random.Random(5).shuffle(test)
    lines, key = [], {"event": {}, "entity": {}}
    for number, item in enumerate(test):
        document = item.document
        mentions = [
            {
                "start": m.start,
                "end": m.end,
                "kind": m.kind,
                **({"spans": m.spans} if m.spans else {}),
            }
            for m in document.mentions
        ]
        lines.append(
            {
                "id": f"x{number}",
                "text": document.text,
                "sentences": document.sentences,
                "mentions": mentions,
            }
        )
        for m, chain in zip(document.mentions, item.chains, strict=True):
            key[m.kind].setdefault(chain, []).append((f"x{number}", m.start, m.end, m.spans))
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert main(["resolve", str(tmp_path / "in.jsonl"), "-o", str(tmp_path / "out.json")]) == 0
    chains = graphcoref.Result.load(tmp_path / "out.json").chains
    for kind, gold in key.items():
        response = [
            [(m.document, m.start, m.end, m.spans) for m in c.mentions]
            for c in chains
            if c.kind == kind
        ]
        assert score_chains(gold.values(), response).conll == pytest.approx(scores[kind].conll)
