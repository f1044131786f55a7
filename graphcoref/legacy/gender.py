"""A mention's gender as a frozen encoder sees it, with the encoder's biases."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor
from torch.nn.functional import normalize

MALE, FEMALE = "he his man mr john father", "she her woman mrs mary mother"


def gender_leaning(
    phrases: Tensor, embed_phrases: Callable[[Sequence[str]], Tensor | None]
) -> Tensor:
    """How far each phrase's unit vector (phrases, width) leans to "he" (1) or to "she" (-1)."""
    poles = embed_phrases(f"{MALE} {FEMALE}".split())
    if poles is None:
        return torch.zeros(len(phrases))
    male, female = (pole.mean(dim=0) for pole in normalize(poles, dim=1).chunk(2))
    return (4 * phrases @ normalize(male - female, dim=0)).tanh()
