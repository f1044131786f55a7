import pytest


def assert_same_mentions(model, stored):
    """The stored documents give the stored mentions, with their types, chains and confidence."""
    mentions = model.resolve(stored["documents"]).mentions
    found = [[m.document, m.start, m.end, m.type, m.chain] for m in mentions]
    assert found == [row[:-1] for row in stored["mentions"]]
    confidence = [row[-1] for row in stored["mentions"]]
    assert [m.confidence for m in mentions] == pytest.approx(confidence, abs=0.005)
