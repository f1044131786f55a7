"""Evaluates a model: choose the documents, resolve them blind, compare with the key."""

from collections.abc import Sequence
from pathlib import Path

from graphcoref import progress
from graphcoref.data import LabelledDocument
from graphcoref.errors import ModelError
from graphcoref.evaluation.comparison import Comparison, score_coreference, score_detection
from graphcoref.evaluation.groups import GROUPINGS, make_groups
from graphcoref.evaluation.outcome import Evaluation
from graphcoref.evaluation.protocols import Protocol, get_protocol
from graphcoref.evaluation.resolving import Manifest, Resolver, pool, resolve_blind
from graphcoref.evaluation.task import Task, make_task


def evaluate(
    resolver: Resolver,
    corpus: Sequence[LabelledDocument],
    *,
    protocol: str | Protocol = "gold-mentions",
    split: str = "test",
    alone: str | None = None,
    seed: int = 0,
    yang2015: str | Path | None = None,
) -> Evaluation:
    """Scores a model on one split of a corpus.

    Args:
        alone: "topic" resolves each topic alone; "three" deals each topic's articles into
            random threes and resolves those alone. Their scores are pooled.
        seed: fixes the order of the documents, and the threes.
        yang2015: the folder with the key of the `tanner` protocols, if it is not beside ECB+.
    """
    chosen = get_protocol(protocol) if isinstance(protocol, str) else protocol
    _refuse_seen_topics(resolver.manifest, chosen.split(corpus, split), split)
    task = make_task(corpus, chosen, split, yang2015=yang2015)
    return evaluate_task(resolver, task, alone=alone, seed=seed)


def evaluate_task(
    resolver: Resolver, task: Task, *, alone: str | None = None, seed: int = 0
) -> Evaluation:
    """What `evaluate` does once it has the task, which many models can share."""
    rules = task.protocol
    kinds = _kinds_to_score(resolver.manifest, task)
    grouped = make_groups(task.gold, alone, subtopics=rules.subtopics, seed=seed)

    results = []
    comparisons: dict[str, list[Comparison]] = {kind: [] for kind in kinds}
    several = len(grouped) > 1
    for number, group in enumerate(progress.track(grouped, "Groups") if several else grouped):
        documents = [task.inputs[labelled.document.id] for labelled in group]
        linked = group[0].cross_document
        prefix = f"g{number}." if several else ""
        results.append(resolve_blind(resolver, documents, cross_document=linked, prefix=prefix))
        for kind in kinds:
            whole = Comparison.of(group, results[-1], kind=kind, drop_spurious=rules.drop_spurious)
            comparisons[kind] += [whole] if linked else whole.by_document()

    scores, within_document, detection = {}, {}, {}
    for kind, compared in comparisons.items():
        scores[kind] = score_coreference(compared, singletons=rules.singletons)
        if rules.within_document:
            parts = [part for whole in compared for part in whole.by_document()]
            within_document[kind] = score_coreference(parts, singletons=rules.singletons)
        if rules.mentions != "gold" and not rules.drop_spurious:
            detection[kind] = score_detection(compared)
    return Evaluation(
        protocol=rules.name,
        split=task.split,
        conditions=(*rules.conditions, *_describe_groups(task, alone, seed)),
        model=resolver.manifest.name,
        scores=scores,
        within_document=within_document,
        detection=detection,
        notes=task.notes,
        gold=[labelled for group in grouped for labelled in group],
        result=pool(results),
        comparisons=comparisons,
    )


def _refuse_seen_topics(manifest: Manifest, scored: Sequence[LabelledDocument], split: str) -> None:
    topics = {labelled.topic for labelled in scored} - {""}
    tuned = manifest.dev_topics if split == "test" else ()
    for use, seen in (("trained", manifest.train_topics), ("tuned", tuned)):
        if shared := sorted(topics.intersection(seen), key=lambda topic: (len(topic), topic)):
            raise ModelError(
                f'model "{manifest.name}" was {use} on topics that would be scored '
                f"({', '.join(shared)}). Choose another protocol or split, or train a model "
                "under this protocol."
            )


def _kinds_to_score(manifest: Manifest, task: Task) -> list[str]:
    labelled = {span.kind for each in task.gold for span in each.document.mentions or ()}
    wanted = [kind for kind in task.protocol.kinds if kind in labelled]
    if kinds := [kind for kind in wanted if kind in manifest.kinds]:
        return kinds
    raise ModelError(
        f'model "{manifest.name}" resolves {" and ".join(manifest.kinds)} mentions, but only '
        f"{' and '.join(wanted)} mentions are scored here. Choose another model or corpus."
    )


def _describe_groups(task: Task, alone: str | None, seed: int) -> list[str]:
    if not any(labelled.cross_document for labelled in task.gold):
        return ["each document alone"]
    if alone:
        return [GROUPINGS[alone] + (f", seed {seed}" if alone == "three" else "")]
    return [] if task.protocol.subtopics else ["no topic labels"]
