"""What resolution returns: mentions, their chains, and who took part in what."""

import html
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from graphcoref import files, registry
from graphcoref.data.documents import Document, Span
from graphcoref.errors import InputError, OutputError

if TYPE_CHECKING:
    import networkx

    from graphcoref.data.explanation import Explanation


@dataclass(frozen=True, slots=True)
class Mention:
    """A stretch of one document, with the chain that it was put in."""

    id: str
    document: str
    start: int
    end: int
    text: str
    kind: str
    chain: str
    confidence: float
    type: str | None = None
    spans: tuple[Span, ...] = ()


@dataclass(eq=False)
class Chain:
    """The mentions of one event or entity."""

    id: str
    kind: str
    name: str
    mentions: list[Mention]
    type: str | None = None
    arguments: list["Argument"] = field(default_factory=list)  # Result fills this in

    def __repr__(self) -> str:
        return f"<{self.kind} {self.id} {self.name!r}: {count(len(self.mentions), 'mention')}>"


@dataclass(frozen=True, eq=False)
class Argument:
    """An entity's role in an event, with the (event, entity) mention ids that show it."""

    event: Chain
    entity: Chain
    role: str
    evidence: tuple[tuple[str, str], ...]

    def __repr__(self) -> str:
        return f"<{self.role}: {self.entity.name}>"


@dataclass(frozen=True, slots=True)
class Link:
    """A scored pair of mention ids. The links of a chain form a tree over its mentions."""

    mentions: tuple[str, str]
    score: float


@dataclass(frozen=True, slots=True)
class Skipped:
    """An input that could not be read."""

    source: str
    reason: str


@dataclass(eq=False, repr=False)
class Result:
    """The chains of a collection, with all that is needed to export or explain them."""

    documents: list[Document]
    mentions: list[Mention]
    chains: list[Chain]
    arguments: list[Argument] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    model: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for chain in self.chains:
            chain.arguments = []
        for argument in self.arguments:
            argument.event.arguments.append(argument)
            argument.entity.arguments.append(argument)

    def __reduce__(self) -> tuple[Any, ...]:
        # Chains and arguments point at each other, further than pickle can follow.
        return Result.from_dict, (self.to_dict(),)

    @property
    def events(self) -> list[Chain]:
        """The event chains."""
        return [chain for chain in self.chains if chain.kind == "event"]

    @property
    def entities(self) -> list[Chain]:
        """The entity chains."""
        return [chain for chain in self.chains if chain.kind == "entity"]

    def explain(self, first: Mention | str, second: Mention | str) -> "Explanation":
        """The scored links and shared arguments between two mentions, or mention ids."""
        from graphcoref.data.explanation import explain

        return explain(self, first, second)

    def resolved_text(self, document_id: str) -> str:
        """A document's text, with each pronoun replaced by the name of its entity."""
        from graphcoref.data.resolved_text import Rewriter

        return Rewriter(self).text(document_id)

    def to_networkx(self) -> "networkx.MultiDiGraph":
        """Documents, mentions and chains as nodes; every node and edge has a `category`."""
        from graphcoref.data.network import to_networkx

        return to_networkx(self)

    def to_dict(self) -> dict[str, Any]:
        """What the JSON file holds."""
        from graphcoref.data.saved import result_to_dict

        return result_to_dict(self)

    @staticmethod
    def from_dict(saved: Mapping[str, Any], *, source: str = "the dictionary") -> "Result":
        """The inverse of `to_dict`; `source` names it in errors."""
        from graphcoref.data.saved import result_from_dict

        return result_from_dict(saved, source=source)

    def save(self, path: str | Path) -> None:
        """Writes the format that the suffix names. A failure leaves an old file as it was."""
        files.write_text(path, writer_for(path)(self))

    @staticmethod
    def load(path: str | Path) -> "Result":
        """Reads a result that was saved as JSON."""
        try:
            saved = json.loads(Path(path).read_bytes())
        except OSError as error:
            raise InputError(
                f"{path}: cannot read it ({error.strerror}). Check the path."
            ) from None
        except (ValueError, RecursionError):
            raise InputError(
                f"{path}: this is not JSON, or it is cut short. "
                "Give the file that `graphcoref resolve INPUT -o chains.json` wrote."
            ) from None
        return Result.from_dict(saved, source=str(path))

    def __repr__(self) -> str:
        return (
            f"<Result: {count(len(self.documents), 'document')}, "
            f"{count(len(self.mentions), 'mention')}, {count(len(self.events), 'event chain')}, "
            f"{count(len(self.entities), 'entity chain')}>"
        )

    def _repr_html_(self) -> str:
        # In a frame, the page's styles and scripts stay out of the notebook.
        page = html.escape(registry.writers.get(".html")(self))
        style = "width:100%;height:640px;border:0"
        return f'<iframe srcdoc="{page}" title="Chains" style="{style}"></iframe>'


def writer_for(path: str | Path) -> Callable[[Result], str | Iterable[str]]:
    """The writer of the format that a path's suffix names."""
    suffix, known = Path(path).suffix.lower(), registry.writers.names()
    if suffix not in known:
        cause = f'"{suffix}" is no output format' if suffix else "no suffix names a format"
        raise OutputError(f"{path}: {cause}. End the name in one of: {', '.join(known)}.")
    return registry.writers.get(suffix)


def count(number: int, noun: str) -> str:
    """A number with its noun: "1 chain", "1,200 chains"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
