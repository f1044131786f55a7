from collections import Counter

from graphcoref.evaluation.groups import group_by
from graphcoref.legacy.synthetic import synthetic_briefs, synthetic_names


def test_drills_label_every_invented_name_and_leave_no_slot():
    documents = [drill.document for drill in synthetic_names()]
    names = [(d.text[m.start : m.end], m.type) for d in documents for m in d.mentions]
    assert {label for _, label in names} == {"organization", "person", "place"}
    assert all(name.istitle() for name, _ in names)
    assert max(Counter(names).values()) == 1
    assert not any(slot in d.text for d in documents for slot in ("ORG", "PERSON", "PLACE", "#"))


def test_the_briefs_of_a_story_share_its_cast_and_link_a_verb_with_a_noun():
    for story in group_by(synthetic_briefs(), lambda brief: brief.subtopic):
        verbal, nominal = (
            {
                c: b.document.text[m.start : m.end]
                for m, c in zip(b.document.mentions, b.chains, strict=True)
            }
            for b in story[:2]
        )
        shared = [(verbal[chain], nominal[chain]) for chain in verbal.keys() & nominal.keys()]
        assert sum(one == other for one, other in shared) >= 2
        assert sum(one != other for one, other in shared) == 1


def test_drills_are_the_same_each_time():
    assert (synthetic_names(), synthetic_briefs()) == (synthetic_names(), synthetic_briefs())
