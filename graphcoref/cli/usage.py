"""An argument parser whose mistakes read like every other error."""

import argparse
import difflib
from collections.abc import Iterable
from typing import Any, NoReturn, TypeAlias

from graphcoref.errors import ConfigError, suggest

Commands: TypeAlias = "argparse._SubParsersAction[Parser]"


class Parser(argparse.ArgumentParser):
    """Raises ConfigError with a remedy, where argparse would print its usage and exit."""

    def __init__(self, **settings: Any) -> None:
        # Any new option could make a script's abbreviation ambiguous.
        super().__init__(allow_abbrev=False, **settings)

    def parse_known_args(self, *arguments: Any, **settings: Any) -> Any:
        """Refuses leftovers here, where the command's own options are known."""
        options, left = super().parse_known_args(*arguments, **settings)
        for flag in (word.partition("=")[0] for word in left if word.startswith("-") and word[1:]):
            known = list(self._option_string_actions)
            begun = [each for each in known if each.startswith(flag)]
            for closest in begun or difflib.get_close_matches(flag, known, cutoff=0.7):
                raise ConfigError(f'{self.prog}: unknown option {flag}. Did you mean "{closest}"?')
            self.error(f"unknown option {flag}")
        if left:
            self.error(f'unexpected argument "{left[0]}". Give the paths together, before options')
        return options, left

    def error(self, message: str) -> NoReturn:
        """Points to the command's help."""
        raise ConfigError(f"{self.prog}: {message}. See {self.prog} --help.")

    def _check_value(self, action: argparse.Action, value: Any) -> None:
        choices: Iterable[str] | None = action.choices
        if choices is not None and value not in choices:
            noun = action.option_strings[-1] if action.option_strings else action.metavar
            raise ConfigError(
                f'{self.prog}: unknown {str(noun).lower()} "{value}". {suggest(value, choices)}'
            )


def add_command(commands: Commands, name: str, summary: str) -> Parser:
    """A subcommand, with one summary for the list of commands and for its own help."""
    return commands.add_parser(name, help=summary, description=summary)
