"""Dev scores and early stopping, on one weight that grows with every epoch."""

import numpy as np
import pytest
import torch
from sklearn.metrics import average_precision_score

from graphcoref.config import load_config
from graphcoref.config.schema import Schedule
from graphcoref.errors import ConfigError
from graphcoref.training.cache import digest
from graphcoref.training.loop import Trainer
from graphcoref.training.measures import average_precision

SCORES = [0.2, 0.5, 0.4, 0.5, 0.9, 0.1]


def fit(trainer, scores, **settings):
    """The final weight, and the weight at each time that dev was scored."""
    network, seen, scores = torch.nn.Linear(1, 1, bias=False), [], iter(scores)
    torch.nn.init.zeros_(network.weight)

    def measure():
        assert not network.training
        seen.append(network.weight.item())
        return {"F1": next(scores)}

    schedule = Schedule(epochs=len(SCORES), **settings)
    trainer.watching(measure).fit(
        "s", network, schedule, lambda: [0], lambda _: -network.weight.sum()
    )
    return network.weight.item(), seen


def test_scoring_dev_changes_no_weight(tmp_path):
    plain, watched = Trainer(tmp_path / "a", 0), Trainer(tmp_path / "b", 0, curves=True)
    weight, seen = fit(watched, SCORES)
    assert fit(plain, []) == (weight, []) and weight == seen[-1]
    assert watched.history == {"s": plain.history["s"], "s: dev F1": SCORES}


@pytest.mark.parametrize(("patience", "run", "kept"), [(1, 3, 2), (2, 4, 2), (3, 6, 5)])
def test_patience_ends_a_stage_and_keeps_its_first_best_epoch(patience, run, kept, tmp_path):
    weight, seen = fit(Trainer(tmp_path, 0), SCORES, patience=patience)
    assert len(set(seen)) == run and weight == seen[kept - 1]
    again = Trainer(tmp_path, 0)
    assert fit(again, [], patience=patience) == (weight, [])
    assert again.history["s: dev F1"] == SCORES[:run]


def test_a_stopped_stage_remembers_its_best_epoch(tmp_path):
    unbroken, _ = fit(Trainer(tmp_path / "a", 0), SCORES, patience=2)
    with pytest.raises(StopIteration):
        fit(Trainer(tmp_path / "b", 0), SCORES[:3], patience=2)
    assert fit(Trainer(tmp_path / "b", 0), SCORES[3:], patience=2)[0] == unbroken


def test_another_dev_gets_neither_the_scores_nor_the_stop_of_the_first(tmp_path):
    one, other = (Trainer(tmp_path, 0, curves=True, dev=name) for name in "ab")
    assert fit(one, SCORES)[0] == fit(other, [])[0]
    assert list(other.history) == ["s"]
    stopping = Schedule(patience=1)
    fit(one.following(stopping), SCORES, patience=1)
    assert len(fit(other.following(stopping), SCORES[1:], patience=1)[1]) == 2


def test_a_checkpoint_of_the_first_release_is_found_and_resumed(tmp_path):
    class Released:
        def __repr__(self):
            return "Schedule(epochs=6, optimizer='adamw', learning_rate=0.003, weight_decay=0.01)"

    moments = torch.optim.AdamW(torch.nn.Linear(1, 1, bias=False).parameters()).state_dict()
    state = [{"weight": torch.tensor([[7.0]])}, moments, [1.0] * 5]
    torch.save(state, tmp_path / digest("", 0, "s", Released()))
    trainer = Trainer(tmp_path, 0, curves=True, dev="any")
    assert fit(trainer, [0.5])[0] == pytest.approx(7, abs=0.01)
    assert trainer.history == {"s": [1, 1, 1, 1, 1, -7]}


def test_patience_is_stored_only_if_set_and_refused_where_there_is_no_dev(tmp_path):
    training = load_config("default", ["training.scorer.patience=2"]).model_dump()["training"]
    assert training["scorer"]["patience"] == 2 and "patience" not in training["policy"]
    with pytest.raises(ConfigError, match=r"training\.frames: this stage has no dev data"):
        load_config("default", ["training.frames.patience=2"])
    network = torch.nn.Linear(1, 1)
    with pytest.raises(ConfigError, match="nothing on dev to stop by"):
        Trainer(tmp_path, 0).fit("s", network, Schedule(patience=1), list, network)


def test_average_precision_is_scikit_learns_even_with_ties():
    right, scores = np.random.default_rng(0).integers([[2], [9]], size=(2, 200))
    scores += right
    assert average_precision(right, scores) == pytest.approx(average_precision_score(right, scores))


@pytest.mark.parametrize("share", [1 / 3, 0.15, 0.5, 1])
def test_an_epoch_takes_its_share_of_the_batches(tmp_path, share):
    network, seen = torch.nn.Linear(1, 1), []

    def loss(batch):
        seen.append(batch)
        return network.weight.sum()

    Trainer(tmp_path, 0).fit(
        "s", network, Schedule(epochs=1), lambda: range(300), loss, share=lambda _: share
    )
    assert len(seen) == pytest.approx(300 * share, abs=1)
