"""The shipped model on real text, and on the inputs that trip up other tools."""

import pickle
import random
from collections import Counter

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from graphcoref import Result
from graphcoref.data import ROLES
from graphcoref.errors import ConfigError, InputError
from graphcoref.formats import Corrections, MentionKey
from graphcoref.model import reading


def chains_by_text(result):
    texts = {document.id: document.text for document in result.documents}
    return {
        frozenset((texts[m.document], m.start, m.end, m.confidence) for m in chain.mentions)
        for chain in result.chains
    }


def chain_of(result, opening, text):
    """The chain of the first mention with `text` in it, in the article that opens so."""
    [document] = [d.id for d in result.documents if d.text.startswith(opening)]
    return next(m.chain for m in result.mentions if m.document == document and text in m.text)


def assert_well_formed(result):
    texts = {document.id: document.text for document in result.documents}
    assert all(texts[m.document][m.start : m.end] == m.text for m in result.mentions)
    assert all(0 <= m.confidence <= 1 for m in result.mentions)
    members = Counter(
        (m.id, chain.id, chain.kind) for chain in result.chains for m in chain.mentions
    )
    assert members == Counter((m.id, m.chain, m.kind) for m in result.mentions)
    assert len(result.links) == len(result.mentions) - len(result.chains)


@pytest.fixture(scope="module")
def demo(resolver, articles):
    return resolver.resolve(articles)


def test_the_demo_links_each_story_and_keeps_similar_stories_apart(demo):
    assert_well_formed(demo)
    assert chain_of(demo, "Strong", "earthquake") == chain_of(demo, "Rescuers", "quake")
    assert chain_of(demo, "Norvane", "Norvane") == chain_of(demo, "Port Ellery", "Norvane")
    for word in ("buy", "acquisition", "deal"):
        assert chain_of(demo, "Norvane", word) == chain_of(demo, "Brightwell", "takeover")
    assert chain_of(demo, "Norvane", "buy") != chain_of(demo, "Calloway", "acquisition")
    assert chain_of(demo, "Brightwell", "takeover") != chain_of(demo, "Farmers", "takeover")


def test_invented_companies_are_organisations(demo):
    types = {entity.name: entity.type for entity in demo.entities}
    companies = ("Norvane Systems", "Brightwell Semiconductor", "Calloway Foods")
    assert [types[name] for name in companies] == ["organization"] * 3
    assert types["Ingrid Halloway"] == "person"


@pytest.mark.parametrize(
    ("text", "linked"),
    [
        ("Acme's takeover of Zenith closed.", ["takeover"]),
        pytest.param(
            "Acme sued Zenith.",
            [],
            marks=pytest.mark.xfail(reason="a known failure, in the model card", strict=True),
        ),
    ],
)
def test_one_sentence_articles_link_a_paraphrase_and_no_other_event(resolver, text, linked):
    chains = [
        [m.text for m in e.mentions] for e in resolver.resolve(["Acme bought Zenith.", text]).events
    ]
    assert sorted(["bought", *linked]) in map(sorted, chains)


def test_an_event_knows_who_took_part(demo):
    [event] = [e for e in demo.events if e.id == chain_of(demo, "Calloway", "bought")]
    roles = {(argument.role, argument.entity.name.split()[0]) for argument in event.arguments}
    assert {("agent", "Calloway"), ("patient", "Oakhaven")} <= roles


def test_order_and_ids_do_not_matter(resolver, articles, demo):
    shuffled = random.Random(1).sample(articles, len(articles))
    result = resolver.resolve(
        [{"id": f"z{9 - n}", "text": text} for n, text in enumerate(shuffled)]
    )
    assert chains_by_text(result) == chains_by_text(demo)
    assert [document.text for document in result.documents] == shuffled


def test_a_saved_result_comes_back_whole(demo, tmp_path):
    demo.save(tmp_path / "chains.json")
    assert Result.load(tmp_path / "chains.json").to_dict() == demo.to_dict()


def test_a_result_can_be_sent_to_another_process(demo):
    assert pickle.loads(pickle.dumps(demo)).to_dict() == demo.to_dict()


def test_a_higher_threshold_links_less_of_that_kind(resolver, articles, demo):
    strict = resolver.resolve(articles, threshold={"event": 0.95})
    loose = resolver.resolve(articles, threshold=0.1)
    assert len(strict.events) > len(demo.events) > len(loose.events)


@pytest.mark.parametrize("threshold", [1.5, float("nan"), {"events": 0.5}])
def test_a_senseless_threshold_is_refused(resolver, threshold):
    with pytest.raises(ConfigError, match="threshold"):
        resolver.resolve(["Acme fell."], threshold=threshold)


def test_document_scope_keeps_chains_within_documents(resolver, articles):
    result = resolver.resolve(articles[:3], scope="document")
    assert max(len(chain.mentions) for chain in result.chains) > 1
    assert all(len({m.document for m in chain.mentions}) == 1 for chain in result.chains)


@pytest.mark.parametrize("texts", [[], [""], [" \n"], ["Hello"], ["..."], ["Acme"], ["Acme fell"]])
def test_next_to_nothing_gives_a_valid_result(resolver, texts):
    result = resolver.resolve(texts)
    assert [document.text for document in result.documents] == texts
    assert_well_formed(result)


def test_empty_documents_leave_the_others_their_ids(resolver):
    result = resolver.resolve(["", "Police arrested Ana Ruiz", ""])
    assert {mention.document for mention in result.mentions} == {"doc2"}
    assert (result.mentions[-1].text, result.mentions[-1].end) == ("Ana Ruiz", 24)


@settings(max_examples=15)
@given(
    st.lists(
        st.text(max_size=20) | st.sampled_from(["Acme's ", "bought Zenith.", "\r\n", "é👍\u00a0"]),
        max_size=8,
    )
)
@pytest.mark.filterwarnings("ignore::graphcoref.errors.GraphcorefWarning")
def test_any_text_gives_a_partition_with_true_offsets(resolver, pieces):
    assert_well_formed(resolver.resolve(["".join(pieces), "Acme bought Zenith."]))


def test_two_copies_of_an_article_are_kept_and_linked(resolver, articles):
    result = resolver.resolve([articles[0], articles[0]])
    one, other = (
        [(m.start, m.chain) for m in result.mentions if m.document == d] for d in ("doc1", "doc2")
    )
    assert one == other != []


def test_given_mentions_come_back_unchanged_and_nothing_is_added(resolver):
    mentions = [
        {"start": 12, "end": 15, "kind": "entity", "type": "place"},
        {"start": 5, "end": 23, "kind": "event", "spans": [[5, 11], [19, 23]]},
    ]
    given = [
        {"text": "Acme bought Zenith back.", "mentions": mentions},
        {"text": "Acme fell.", "mentions": []},
    ]
    found = [(m.start, m.end, m.type, m.spans) for m in resolver.resolve(given).mentions]
    assert found == [(5, 23, None, ((5, 11), (19, 23))), (12, 15, "place", ())]


def test_gold_chains_in_the_input_are_ignored(resolver):
    def resolved(chains):
        spans = zip([(0, 4), (12, 18)], chains, strict=True)
        mentions = [{"start": a, "end": b, "kind": "entity", "chain": c} for (a, b), c in spans]
        return resolver.resolve([{"text": "Acme bought Zenith.", "mentions": mentions}]).to_dict()

    assert resolved("aa") == resolved("ab")


def test_a_sentence_of_1200_words_is_read_to_its_end(resolver):
    text = "Acme bought a mill in Ohio and " * 170 + "police arrested Ana Ruiz"
    words = [[start, start + len(word)] for start, word in _words(text)]
    result = resolver.resolve([{"text": text, "sentences": [words]}])
    assert result.mentions[-1].end == len(text)


def _words(text):
    start = 0
    for word in text.split(" "):
        yield start, word
        start += len(word) + 1


def test_a_document_longer_than_a_batch_keeps_its_mentions(resolver, articles, monkeypatch):
    def mentions():
        return {(m.start, m.end, m.kind) for m in resolver.resolve(articles[:1]).mentions}

    whole = mentions()
    monkeypatch.setattr(reading, "BATCH_TOKENS", 30)
    # The encoder sees less context across a cut, which can tip a close call.
    assert len(mentions() ^ whole) <= len(whole) / 10


def test_corrections_overrule_the_model(resolver, articles, demo):
    def key(mention):
        return MentionKey(mention.document, mention.start, mention.end)

    first, second = demo.events[:2]
    must, cannot = (first.mentions[0], second.mentions[0]), (first.mentions[0], first.mentions[1])
    corrections = Corrections((tuple(map(key, must)),), (tuple(map(key, cannot)),))
    chains = {key(m): m.chain for m in resolver.resolve(articles, corrections=corrections).mentions}
    assert chains[key(must[0])] == chains[key(must[1])] != chains[key(cannot[1])]


def test_a_correction_of_no_mention_is_refused(resolver):
    pair = (MentionKey("doc1", 0, 4), MentionKey("doc1", 1, 2))
    with pytest.raises(InputError, match="no mention from 1 to 2"):
        resolver.resolve(["Acme bought Zenith."], corrections=Corrections((pair,)))


def test_the_three_graphs_are_those_of_the_result(resolver, articles, demo):
    graphs = resolver.graphs(articles)
    assert graphs.dependencies.batch_size == sum(len(d.sentences) for d in demo.documents)
    assert graphs.candidates.num_src_nodes() == len(demo.mentions)
    assert graphs.clusters.num_nodes("event") == len(demo.events)
    # A result leaves out an entity's rarer roles in an event, and stray ones such as bare numbers.
    ends = (torch.stack(graphs.clusters.edges(etype=role), dim=1) for role in ROLES)
    shown = {(argument.event.id, argument.entity.id) for argument in demo.arguments}
    assert len(shown) <= len(torch.cat([*ends]).unique(dim=0)) < 1.5 * len(shown)
    assert graphs.clusters.device.type == graphs.dependencies.device.type == "cpu"
