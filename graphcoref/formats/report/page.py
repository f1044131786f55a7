"""Puts the template, styles, scripts and content together."""

import base64
import hashlib
import json
from pathlib import Path
from string import Template

from graphcoref.data import Result
from graphcoref.formats.report.content import report_content

FOLDER = Path(__file__).parent
STYLES = ("theme", "layout", "panes")
# The scripts share one scope; the last starts the page.
SCRIPTS = ("elements", "collection", "state", "list", "chain", "articles", "graph", "main")


def render_report(result: Result) -> str:
    """The page. Its security policy lets it run its own two scripts, and fetch nothing."""
    library = _read("vendor/cytoscape.min.js")
    script = "\n".join(_read(f"scripts/{name}.js") for name in SCRIPTS)
    content = json.dumps(report_content(result), separators=(",", ":"))
    return Template(_read("template.html")).substitute(
        hashes=" ".join(map(_hash, (library, script))),
        style="\n".join(_read(f"styles/{name}.css") for name in STYLES),
        content=content.replace("<", "\\u003c"),  # so that no text can end its element
        library=library,
        script=script,
    )


def _read(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")


def _hash(script: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
