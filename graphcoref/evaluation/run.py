"""Evaluates a model: choose the documents, resolve them blind, compare with the key."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from graphcoref import progress
from graphcoref.data import LabelledDocument
from graphcoref.data.chains import count
from graphcoref.data.labels import text_digest
from graphcoref.errors import ModelError
from graphcoref.evaluation.comparison import Comparison, score_coreference, score_detection
from graphcoref.evaluation.groups import GROUPINGS, make_groups
from graphcoref.evaluation.outcome import Evaluation
from graphcoref.evaluation.protocols import ECBPLUS, Protocol, get_protocol, has_splits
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
    corpus = _named_split(resolver.manifest, corpus, split)
    refuse_seen(resolver.manifest, chosen.split(corpus, split), split)
    task = make_task(corpus, chosen, split, yang2015=yang2015)
    # Exact spans are scored, and ECB+ keeps the articles and prepositions that users are spared.
    follow = getattr(resolver, "following", lambda _: None)
    if chosen.mentions == "detected" and has_splits(corpus) and (following := follow(ECBPLUS)):
        note = "The detector follows the span conventions of ECB+."
        resolver, task = following, replace(task, notes=(*task.notes, note))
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


def refuse_seen(manifest: Manifest, scored: Sequence[LabelledDocument], split: str) -> None:
    """Refuses topics and texts that a model was trained on, and as test those it was tuned on."""
    topics, texts = {item.topic for item in scored} - {""}, getattr(manifest, "texts", {})
    if ECBPLUS in getattr(manifest, "corpora", ()) and not has_splits(scored):
        topics = {topic for topic in topics if not topic.isdigit()}  # those numbers mean ECB+'s
    uses = {"train": ("trained", manifest.train_topics), "dev": ("tuned", manifest.dev_topics)}
    for part in ["train", "dev"] if split == "test" else ["train"]:
        (use, seen), digests = uses[part], set(texts.get(part, "").split())
        shared = sorted(topics.intersection(seen), key=lambda topic: (len(topic), topic))
        known = [item.document.id for item in scored if text_digest(item.document.text) in digests]
        if shared or known:
            what = "topics" if shared else count(len(known), "document")
            raise ModelError(
                f'model "{manifest.name}" was {use} on {what} that would be scored '
                f"({', '.join(shared or known[:3])}). Choose another protocol or split, or train a "
                "model under this protocol."
            )


def _named_split(
    manifest: Manifest, corpus: Sequence[LabelledDocument], split: str
) -> Sequence[LabelledDocument]:
    """Of a corpus that the model was trained on with named test topics, the split's own topics."""
    test = set(getattr(manifest, "test_topics", ()))
    if has_splits(corpus) or not test & {item.topic for item in corpus}:
        return corpus
    topics = test if split == "test" else getattr(manifest, f"{split}_topics", ())
    return [item for item in corpus if item.topic in topics]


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
