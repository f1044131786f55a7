"""Tokens by spaCy's rules, adjusted to those of the English UD treebanks."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from graphcoref.data import Span

# spaCy's time is quadratic in a run without spaces, so an absurdly long one is cut up.
_RUN = re.compile(r"[^\s\x00-\x1f\x7f-\x9f\u200b\ufeff]{1,300}")

# The treebanks split words at hyphens, except after a prefix.
_PREFIX = re.compile(
    r"(?i)(anti|bi|co|counter|de|e|ex|inter|intra|mid|mis|multi|neo|non|post|pre|pro|re|semi"
    r"|sub|trans|tri|ultra|un|vice)-"
)
_TITLES = "Brig Capt Cmdr Col Cpl Det Ft Hon Insp Lt Maj Pres Pvt Sgt Supt"
_ABBREVIATIONS = f"{_TITLES} Ave Blvd Dept Sr approx etc"


def find_tokens(text: str, *, language: str) -> Iterator[Span]:
    """The tokens of straightened text. They never depend on the kind or amount of space."""
    split = _splitter(language)
    for run in _RUN.finditer(text):
        offset = run.start()
        for start, end in split(run.group()):
            yield offset + start, offset + end


@cache
def _splitter(language: str) -> Callable[[str], list[Span]]:
    import spacy

    try:
        rules = spacy.blank(language.partition("-")[0])
    except ImportError:  # spaCy does not know the language, or needs another package for it
        rules = spacy.blank("xx")
    tokenizer = rules.tokenizer
    if language == "en":
        # A hyphen or dash may end a wrapped line, and brackets may lack their spaces.
        suffixes = [*rules.Defaults.suffixes, r"(?<=\w)--?", r"(?<=\w[.,])--"]
        infixes = [*rules.Defaults.infixes, r"--+|—", r"(?<=\w)[\[\]()\";](?=\w)"]
        tokenizer.suffix_search = spacy.util.compile_suffix_regex(suffixes).search
        tokenizer.infix_finditer = spacy.util.compile_infix_regex(infixes).finditer
        for abbreviation in _ABBREVIATIONS.split():
            tokenizer.add_special_case(f"{abbreviation}.", [{"ORTH": f"{abbreviation}."}])

    @lru_cache(maxsize=100_000)
    def split(run: str) -> list[Span]:
        spans: list[Span] = []
        for token in tokenizer(run):
            start = token.idx
            prefixed = len(spans) > 1 and _PREFIX.fullmatch(run, spans[-2][0], start)
            if prefixed and language == "en" and token.is_alpha:
                start = spans[-2][0]
                del spans[-2:]
            spans.append((start, token.idx + len(token)))
        return spans

    return split
