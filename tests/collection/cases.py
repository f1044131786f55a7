import re

import pytest


def mention_at(result, place, kind):
    number, words, nth = re.fullmatch(r"(\d) ([^#]+)#?(\d?)", place).groups()
    document = result.documents[int(number)]
    start, end = list(re.finditer(rf"\b{words}\b", document.text))[int(nth or 1) - 1].span()
    own = (m for m in result.mentions if m.document == document.id and m.kind == kind)
    return next((m for m in own if m.start <= start and end <= m.end), None)


def chains_at(result, expected, kind):
    """The places of the expected chains, grouped as the result has them."""
    chains = {}
    for place in (place for places in expected for place in places):
        mention = mention_at(result, place, kind)
        assert mention, f"{place} is no {kind}"
        chains.setdefault(mention.chain, []).append(place)
    return list(chains.values())


def marked(cases, failing):
    def marks(reason):
        return (
            pytest.mark.xfail(reason=reason, raises=AssertionError, strict=True) if reason else ()
        )

    return [pytest.param(c, id=c["name"], marks=marks(failing.get(c["name"]))) for c in cases]
