"""Reads back the likeliest antecedents that the first pass stored with each mention."""

import numpy as np

from graphcoref.graphs.table import MentionTable


def stored_antecedents(table: MentionTable) -> tuple[np.ndarray, np.ndarray]:
    """Pairs (pairs, 2) of antecedent and mention, with their probabilities, where both are rows."""
    places = table["document"] << 32 | table["number"]
    rows, slots = table["antecedent_scores"].nonzero()
    wanted = places[rows] + table["antecedents"][rows, slots]
    found = np.searchsorted(places, wanted).clip(max=len(table) - 1)
    there = places[found] == wanted
    return np.column_stack([found, rows])[there], table["antecedent_scores"][rows, slots][there]
