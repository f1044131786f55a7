"""What resolution returns."""

import html
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from graphcoref import files, registry
from graphcoref.data.chains import Chains, Mention, count
from graphcoref.data.resolved_text import Rewriter
from graphcoref.data.restoring import chains_from_dict
from graphcoref.data.saved import result_to_dict
from graphcoref.errors import InputError, OutputError

if TYPE_CHECKING:
    import networkx
    import pandas

    from graphcoref.data.explanation import Explanation
    from graphcoref.data.lookup import Lookup


@dataclass(eq=False, repr=False)
class Result(Chains):
    """The chains of a collection, and the ways to export or explain them."""

    def __reduce__(self) -> tuple[Any, ...]:
        # Chains and arguments point at each other, further than pickle can follow.
        return Result.from_dict, (self.to_dict(),)

    def explain(self, first: Mention | str, second: Mention | str) -> "Explanation":
        """The scored links and shared arguments between two mentions, or mention ids."""
        from graphcoref.data.explanation import explain

        return explain(self, first, second)

    def resolved_text(self, document_id: str) -> str:
        """A document's text, with each pronoun replaced by the name of its entity."""
        return Rewriter(self).text(document_id)

    def to_networkx(self) -> "networkx.MultiDiGraph":
        """Documents, mentions and chains as nodes; every node and edge has a `category`."""
        from graphcoref.data.network import to_networkx

        return to_networkx(self)

    def to_pandas(self, table: str = "mentions") -> "pandas.DataFrame":
        """One table: "mentions", "events", "entities", "quotes" or "stories"."""
        from graphcoref.data.tables import to_pandas

        return to_pandas(self, table)

    def lookup(self) -> "Lookup":
        """The parts by their ids, as the tables read them."""
        from graphcoref.data.lookup import Lookup

        return Lookup(self)

    def to_dict(self) -> dict[str, Any]:
        """What the JSON file holds."""
        return result_to_dict(self)

    @staticmethod
    def from_dict(saved: Mapping[str, Any], *, source: str = "the dictionary") -> "Result":
        """The inverse of `to_dict`; `source` names it in errors."""
        return Result(**vars(chains_from_dict(saved, source=source)))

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


def writer_for(path: str | Path) -> Callable[[Result], str | bytes | Iterable[str]]:
    """The writer of the format that a path's suffix names."""
    suffix, known = Path(path).suffix.lower(), registry.writers.names()
    if suffix not in known:
        cause = f'"{suffix}" is no output format' if suffix else "no suffix names a format"
        raise OutputError(f"{path}: {cause}. End the name in one of: {', '.join(known)}.")
    return registry.writers.get(suffix)
