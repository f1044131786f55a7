"""Classes of English words that bear on an event's status. Most are too rare to learn singly."""

from collections.abc import Sequence

import torch
from torch import Tensor

from graphcoref.data import Document
from graphcoref.parsers.heads import parse_of

# Lemmas. What a class means, and how far it reaches, is learned.
CUES = {
    "negation": "not n't never cannot nor neither",
    "absence": "no none nobody nothing nowhere without lack absence instead",
    "failure": "fail failure refuse refusal decline neglect forget unable inability unwilling",
    "denial": "deny denial dispute refute reject false falsely untrue dismiss rule",
    "prevention": (
        "avert avoid bar block cancel foil forbid keep prevent prohibit refrain scrap stop thwart"
    ),
    "possibility": (
        "may might could can perhaps maybe possible possibly possibility potential potentially "
        "likely unlikely probably chance risk prospect"
    ),
    "allegation": (
        "allege alleged allegedly allegation accuse accusation apparently claim purport "
        "purportedly reportedly rumor rumour speculate speculation supposedly suspect suspicion"
    ),
    "condition": "if unless whether",
    "hypothesis": "would",
    "duty": "should must ought need require",
    "wish": (
        "aim ask attempt consider demand effort encourage fear hope propose proposal recommend "
        "request seek threat threaten try urge want wish"
    ),
    "future": "will shall 'll tomorrow next upcoming forthcoming soon",
    "plan": "agree due expect intend intention plan pledge prepare promise schedule slate vow",
}

_CLASSES = {lemma: at for at, lemmas in enumerate(CUES.values()) for lemma in lemmas.split()}


def find_cues(documents: Sequence[Document]) -> Tensor:
    """The class of each token, one-hot or all zeros (tokens, CUES)."""
    lemmas = (lemma.lower() for document in documents for lemma in parse_of(document).lemmas)
    classes = torch.tensor([_CLASSES.get(lemma, -1) for lemma in lemmas])
    return (classes[:, None] == torch.arange(len(CUES))).float()
