"""Resolved text: each document under a heading, with names in place of pronouns."""

from graphcoref.data import Result
from graphcoref.data.resolved_text import Rewriter
from graphcoref.registry import writers


@writers.register(".txt")
def write_resolved_text(result: Result) -> str:
    """The heading also tells a later run that this file is no article."""
    rewriter = Rewriter(result)
    return "\n".join(
        f"==> {' '.join(document.id.split())} (resolved by graphcoref) <==\n"
        f"{rewriter.text(document.id).rstrip()}\n"
        for document in result.documents
    )
