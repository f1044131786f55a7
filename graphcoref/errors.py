"""The errors that a user can mend. Each message names the place, the cause and the remedy."""

import difflib
from collections.abc import Iterable


class GraphcorefError(Exception):
    """Base of every error that the command line prints without a traceback."""


class InputError(GraphcorefError):
    """A document, corpus or result cannot be read."""


class OutputError(GraphcorefError):
    """A file cannot be written."""


class ConfigError(GraphcorefError):
    """A config or an option is wrong."""


class ModelError(GraphcorefError):
    """A model, parser or encoder is absent, damaged or unsuitable."""


class BackendError(GraphcorefError):
    """A cluster cannot be reached, or cannot finish the work."""


class GraphcorefWarning(UserWarning):
    """The run goes on, but its result may not be what the user expects."""


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the closest known name, or else lists them all."""
    choices = sorted(known)
    if closest := difflib.get_close_matches(name, choices, n=1):
        return f'Did you mean "{closest[0]}"?'
    return f"Choose from: {', '.join(choices)}." if choices else "Remove it."
