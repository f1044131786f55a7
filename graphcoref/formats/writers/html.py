"""The report: a page that works offline, in one file."""

from graphcoref.data import Result
from graphcoref.formats.report import render_report
from graphcoref.registry import writers


@writers.register(".html")
def write_html(result: Result) -> str:
    """The page of `graphcoref.formats.report`."""
    return render_report(result)
