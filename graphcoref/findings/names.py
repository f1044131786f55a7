"""Readable names for chains. Neither depends on the order of the mentions."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from graphcoref.data import Document, MentionSpan
from graphcoref.parsers import lexicon
from graphcoref.parsers.heads import head_token, mention_tokens, parse_of

Items = Sequence[tuple[Document, MentionSpan]]


class _Wording(NamedTuple):
    text: str
    lemma: str
    tag: str
    before: str  # the lemma of the word before the mention
    headline: bool


def entity_name(items: Items) -> str:
    """The fullest common form of an entity's proper name; else a noun; a pronoun only if forced."""
    wordings = [_wording(*item) for item in items]
    best = max(map(_naming_power, wordings))
    candidates = [wording for wording in wordings if _naming_power(wording) == best]
    counts = Counter(wording.text for wording in candidates)
    in_prose = {wording.text for wording in candidates if not wording.headline}
    folded = Counter(wording.text.casefold() for wording in candidates)
    # One stray long span must not name a chain of hundreds.
    common = [text for text in counts if folded[text.casefold()] * 10 >= max(folded.values())]

    def merit(text: str) -> tuple[int, bool, int, int]:
        # "Lund" and "Ana" both speak for "Ana Lund".
        words = text.casefold().split()[:12]
        ends = range(len(words) + 1)
        parts = {" ".join(words[start:end]) for end in ends for start in range(end)}
        support = sum(folded[part] for part in parts | {text.casefold()})
        # Said once, "Ana Lund Tuesday" is no fuller form of a name that is said often.
        stray = folded[text.casefold()] == 1 and any(" " in p and folded[p] > 1 for p in parts)
        return 0 if stray else support, text in in_prose, counts[text], len(text)

    return max(sorted(common), key=merit)


def event_name(items: Items, agent: str | None, patient: str | None) -> str:
    """The commonest trigger with its participants: "Acme bought Zenith", "takeover of Zenith"."""
    wordings = [_wording(*item) for item in items]
    lemmas = Counter(wording.lemma for wording in wordings)
    texts = Counter(wording.text for wording in wordings)
    trigger = max(
        sorted(set(wordings)),
        key=lambda w: (
            w.tag != "PRON",
            lemmas[w.lemma],
            not w.headline,
            _fluency(w),
            texts[w.text],
        ),
    )
    patient = None if patient == agent else patient
    if trigger.tag in ("NOUN", "PROPN"):
        return _noun_phrase(trigger, agent, patient)
    text, first = trigger.text, trigger.text.partition(" ")[0]
    if trigger.tag == "VERB" and (agent or patient):
        if not agent and not first.endswith("ing") and trigger.before != "to":
            past = first != trigger.lemma and not first.endswith("s")
            if past or trigger.lemma in lexicon.UNDERGONE_VERBS:
                return f"{patient} {text}"
        elif agent and first == trigger.lemma and trigger.before in ("to", "will", "would"):
            text = f"to {text}"
        elif agent and trigger.before in ("be", "have") and first.endswith(("en", "wn")):
            text = f"has {text}"
    words = [agent, text, patient] if agent or trigger.tag == "VERB" else [patient, text]
    return " ".join(filter(None, words))


def _noun_phrase(trigger: _Wording, agent: str | None, patient: str | None) -> str:
    name = trigger.text
    if patient and any(map(str.isalpha, patient)):  # not "earthquake of 6.4"
        name += f" {lexicon.NOUN_PREPOSITIONS.get(trigger.lemma, 'of')} {patient}"
    if agent and agent.lower() not in lexicon.PRONOUNS:
        name = f"{agent}' {name}" if agent.endswith("s") else f"{agent}'s {name}"
    return name


def _wording(document: Document, mention: MentionSpan) -> _Wording:
    parse, head = parse_of(document), head_token(document, mention)
    pieces = mention.spans or [(mention.start, mention.end)]
    first = min(mention_tokens(document, mention), default=head)
    if mention.kind == "entity" and first < head and parse.lemmas[first] in ("in", "on", "at"):
        pieces = [(max(start, document.tokens[first + 1][0]), end) for start, end in pieces]
    text = " ".join(word for start, end in pieces for word in document.text[start:end].split())
    sentence = document.sentence_of(head)
    start, end = document.sentence_starts[sentence : sentence + 2]
    tag = parse.tags[head]
    if mention.kind == "event" and tag != "PROPN":
        text = text.lower()
    elif text.lower() in lexicon.PRONOUNS and not (len(text) > 1 and text.isupper()):
        tag = "PRON"
    elif lexicon.TITLES.issuperset(text.lower().replace(".", "").split()):
        tag = "NOUN"
    elif tag == "PROPN":
        text = text.removesuffix("'s").removesuffix("’s").rstrip() or text
    return _Wording(
        text=text,
        lemma=parse.lemmas[head].lower(),
        tag=tag,
        before=parse.lemmas[first - 1].lower() if first > start else "",
        headline=parse.tags[end - 1] != "PUNCT",
    )


def _naming_power(wording: _Wording) -> int:
    if wording.tag == "PROPN":
        return 3
    return 0 if wording.tag in ("PRON", "DET") else 2 if wording.tag == "NOUN" else 1


def _fluency(wording: _Wording) -> int:
    """Nouns and finite verbs read best between two names."""
    first = wording.text.partition(" ")[0]
    if wording.tag != "VERB":
        return 2
    return 0 if first.endswith("ing") else 1 if first == wording.lemma else 2
