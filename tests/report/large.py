"""A result of realistic size, from real text and made-up chains: no model has to run."""

import random
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from graphcoref.data import ROLES, Argument, Chain, Link, Mention, Result, Story

MENTIONS_AN_ARTICLE = 110


def large_result(corpus):
    """Long words are mentions, and the same word within a topic is one chain."""
    chance, mentions, members = random.Random(0), [], defaultdict(list)
    words = [
        (item, span, word)
        for item in corpus
        for span, word in zip(item.document.tokens, item.document.words, strict=True)
        if len(word) > 3 and word.isalpha()
    ]
    kept = chance.sample(range(len(words)), min(len(words), MENTIONS_AN_ARTICLE * len(corpus)))
    for index in sorted(kept):
        item, span, word = words[index]
        kind = "event" if word.lower().endswith(("ed", "ing", "ion", "ake")) else "entity"
        chain, confidence = f"{item.topic}-{word.lower()}", round(chance.random() ** 0.3, 3)
        mentions.append(
            Mention(f"m{index}", item.document.id, *span, word, kind, chain, confidence)
        )
        members[chain].append(mentions[-1])
    chains = {name: Chain(name, each[0].kind, each[0].text, each) for name, each in members.items()}

    evidence = defaultdict(list)
    for pair in pairwise(mentions):
        entity, event = sorted(pair, key=lambda mention: mention.kind)
        if entity.kind != event.kind and entity.document == event.document:
            evidence[event.chain, entity.chain, chance.choice(ROLES)].append((event.id, entity.id))
    stories = [
        Story(
            f"st{topic}",
            f"Topic {topic}",
            tuple(item.document.id for item in corpus if item.topic == topic),
            tuple(
                c.id for c in chains.values() if c.kind == "event" and c.id.startswith(f"{topic}-")
            ),
        )
        for topic in sorted({item.topic for item in corpus})
    ]
    return Result(
        [replace(item.document, mentions=None) for item in corpus],
        mentions,
        list(chains.values()),
        [Argument(chains[v], chains[n], role, tuple(e)) for (v, n, role), e in evidence.items()],
        [
            Link((one.id, other.id), chance.uniform(0.4, 1))
            for each in members.values()
            for one, other in pairwise(each)
        ],
        stories=stories,
    )
