"""Names that no encoder has seen, and the files that say where they go."""

import random
from pathlib import Path

TYPES = {"ORG": "organization", "PERSON": "person", "PLACE": "place"}
TRADES = """Aerospace Airways Associates Bancorp Biotech Brands Breweries Capital Chemicals
Communications Corp Devices Electric Electronics Engineering Farms Financial Group Health Holdings
Inc Industries Instruments Insurance International Labs Ltd Materials Media Mining Networks Oil
Partners Petroleum Power Resources Shipping Software Solutions Stores Technologies Telecom"""
ONSETS = "b br c ch d f g gr h j k l m n p r s sh st t tr v w z"
VOWELS = "a a e e i i o o u ea ou"
CODAS = "- - - l m n r s ck ld nt rk th x"


def read_lines(name: str) -> list[str]:
    """A file beside this one, without its comments."""
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


def invent_name(slot: str, chance: random.Random) -> str:
    """A name for a key of TYPES. Half have one word, so that length gives nothing away."""
    if slot == "PLACE" or chance.random() < 0.5:
        return _word(chance)
    return f"{_word(chance)} {chance.choice(TRADES.split()) if slot == 'ORG' else _word(chance)}"


def _word(chance: random.Random) -> str:
    sounds = [ONSETS, VOWELS, CODAS] * chance.choice([2, 2, 3])
    return "".join(chance.choice(each.split()) for each in sounds).replace("-", "").title()
