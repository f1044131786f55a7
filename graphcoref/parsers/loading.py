"""From a parser's name to the parser."""

import re
from pathlib import Path

from graphcoref.errors import ConfigError, ModelError, suggest
from graphcoref.parsers.base import Parser
from graphcoref.parsers.compact import CompactParser
from graphcoref.parsers.spacy_parser import SpacyParser
from graphcoref.parsers.stanza_parser import StanzaParser


def load_parser(name: str = "compact") -> Parser:
    """The parser called `compact`, `stanza`, `stanza:LANG` or `spacy:MODEL`, or in a folder."""
    family, _, choice = name.partition(":")
    if name == "compact":
        return CompactParser()
    if name == "stanza" or (family == "stanza" and re.fullmatch(r"[\w-]+", choice)):
        return StanzaParser(language=choice or "en")
    if family == "spacy" and choice:
        return SpacyParser(model=choice)
    if name and (folder := Path(name).expanduser()).is_dir():
        return _from_folder(folder.resolve())
    names = ["compact", "stanza", "stanza:LANG", "spacy:MODEL"]
    raise ConfigError(f'"{name}" is neither a parser nor a folder. {suggest(name, names)}')


def _from_folder(folder: Path) -> Parser:
    """Accepts Stanza's resources folder, or one language's folder inside it."""
    if (folder / "depparse").is_dir():
        return StanzaParser(folder=folder.parent, language=folder.name)
    languages = sorted(path.parent.name for path in folder.glob("*/depparse"))
    if not languages:
        raise ModelError(
            f"{folder}: no Stanza parser here. Give a folder that stanza.download() has filled."
        )
    if len(languages) > 1:
        raise ConfigError(
            f"{folder}: holds several languages ({', '.join(languages)}). "
            f"Name one, as in {folder / languages[0]}."
        )
    return StanzaParser(folder=folder, language=languages[0])
