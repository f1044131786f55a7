"""The SOURCE of `timeline` and `show`, and the chains and stories that a user names in it."""

import argparse
import difflib
import re
from pathlib import Path

import graphcoref
from graphcoref.cli.terminal import tell
from graphcoref.data import Chain, Result, Story
from graphcoref.data.chains import count
from graphcoref.data.lookup import some
from graphcoref.data.search import find_chains, fold
from graphcoref.errors import InputError

_OTHERS_SHOWN = 5


def add_source_arguments(parser: argparse.ArgumentParser) -> None:
    """Adds SOURCE, --all and --json."""
    parser.add_argument("source", metavar="SOURCE", help="a result's .json, or an index's folder")
    parser.add_argument("--all", action="store_true", help="leave nothing out to save space")
    parser.add_argument("--json", action="store_true", help="print all of it as JSON")


def read_source(source: str) -> Result:
    """The result in a file, or all that an index holds."""
    return graphcoref.Index(source).export() if Path(source).is_dir() else Result.load(source)


def choose_chain(result: Result, name: str, source: str) -> Chain:
    """The chain that a name most likely means. The user is told of any others."""
    found = find_chains(result, _present(name, source, r"e[nv]\d+"))
    if not found:
        wordings = {mention.text for mention in result.mentions if mention.kind == "entity"}
        names = {fold(wording): wording for wording in sorted(wordings, reverse=True)}
        closest = difflib.get_close_matches(fold(name), names, n=1, cutoff=0.7)
        remedy = (
            f'Did you mean "{names[closest[0]]}"?'
            if closest
            else "Give a name as an article words it, or an id such as en12."
        )
        if re.fullmatch(r"st\d+", name):
            remedy = f"For a story, run `graphcoref timeline SOURCE --story {name}`."
        raise InputError(f'{source}: no chain is called "{name}". {remedy}')
    if others := [f"{c.id} {c.name} ({count(len(c.mentions), 'mention')})" for c in found[1:]]:
        tell(f'Taking "{name}" as {found[0].id} {found[0].name}.')
        tell(f"It also fits {some(others, _OTHERS_SHOWN, '; ')}. Give an id to choose.")
    return found[0]


def choose_story(result: Result, name: str, source: str) -> Story:
    """The story with that id."""
    stories = {story.id: story for story in result.stories}
    if not stories:
        raise InputError(f"{source}: this result has no stories. Resolve its articles again.")
    if story := stories.get(_present(name.lower(), source, r"st\d+")):
        return story
    largest = some([f"{story.id} ({story.name})" for story in result.stories], _OTHERS_SHOWN)
    raise InputError(f'{source}: there is no story "{name}". Give an id, such as: {largest}.')


def _present(name: str, source: str, pattern: str) -> str:
    """An index still knows the ids of the chains and stories that it has merged."""
    is_id = re.fullmatch(pattern, name) and Path(source).is_dir()
    return graphcoref.Index(source).find(name) if is_id else name
