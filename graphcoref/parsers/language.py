"""Notices text that is plainly not English. When in doubt, it stays quiet."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

from graphcoref.data import Document
from graphcoref.errors import GraphcorefWarning

_SAMPLE = 2000  # characters
_NO_LANGUAGE = "zxx"  # as in a table of figures
_checked = ContextVar("checked", default=False)


def is_plainly_foreign(text: str) -> bool:
    """Whether another language is likely at the start of a text, and English is not."""
    ranking = _identifier().rank(text[:_SAMPLE])
    language, probability = ranking[0]
    return language != _NO_LANGUAGE and probability > 0.4 and dict(ranking)["en"] < 0.01


def warn_unless_english(documents: Sequence[Document]) -> None:
    """Gives one warning that names the documents in other languages."""
    if _checked.get():
        return
    if ids := [document.id for document in documents if is_plainly_foreign(document.text)]:
        rest = f" and {len(ids) - 5} more" if len(ids) > 5 else ""
        warnings.warn(
            f"{', '.join(ids[:5])}{rest}: the text is not English, but the parser is, so expect "
            "poor chains. Use --parser stanza:LANG with a model trained for that language.",
            GraphcorefWarning,
            stacklevel=3,
        )


@contextmanager
def already_checked() -> Iterator[None]:
    """Within, no text is checked again."""
    token = _checked.set(True)
    try:
        yield
    finally:
        _checked.reset(token)


@cache
def _identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
