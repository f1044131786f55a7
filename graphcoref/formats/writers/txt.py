"""Resolved text: each document under a heading, with names in place of pronouns."""

from graphcoref.data import Document, Result
from graphcoref.data.resolved_text import Rewriter
from graphcoref.registry import writers


@writers.register(".txt")
def write_resolved_text(result: Result) -> str:
    """The heading also tells a later run that this file is no article."""
    rewriter = Rewriter(result)
    return "\n".join(
        f"{_heading(document)}{rewriter.text(document.id).rstrip()}\n"
        for document in result.documents
    )


def _heading(document: Document) -> str:
    name = f"{' '.join(document.id.split())} (resolved by graphcoref)"
    cited = " | ".join(filter(None, document.citation))
    return "".join(f"==> {line} <==\n" for line in (name, cited) if line)
