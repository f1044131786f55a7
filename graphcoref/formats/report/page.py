"""Puts the template, styles, scripts and content together."""

import base64
import hashlib
import json
from pathlib import Path
from string import Template

from graphcoref.data import Result
from graphcoref.formats.report.content import report_content

FOLDER = Path(__file__).parent
STYLES = ("theme", "layout", "panes", "pages", "dialogs", "touch")
# The scripts share one scope. Those that run as they load come first, and main.js starts the page.
FIRST_SCRIPTS = ("elements.js", "words.js", "data/collection.js")


def render_report(result: Result) -> str:
    """The page. Its security policy lets it run its own two scripts, and fetch nothing."""
    library = _read("vendor/cytoscape.min.js")
    script = "\n".join(_read(f"scripts/{name}") for name in _script_names())
    content = json.dumps(report_content(result), separators=(",", ":"))
    return Template(_read("template.html")).substitute(
        hashes=" ".join(map(_hash, (library, script))),
        style="\n".join(_read(f"styles/{name}.css") for name in STYLES),
        content=content.replace("<", "\\u003c"),  # so that no text can end its element
        checksum=hashlib.sha256(content.encode()).hexdigest(),  # names the reader's corrections
        library=library,
        script=script,
    )


def _script_names() -> list[str]:
    folder = FOLDER / "scripts"
    names = {path.relative_to(folder).as_posix() for path in folder.rglob("*.js")}
    return [*FIRST_SCRIPTS, *sorted(names - {*FIRST_SCRIPTS, "main.js"}), "main.js"]


def _read(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")


def _hash(script: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
