"""The HTML report: one file that holds a result, and the page that shows it."""

from graphcoref.formats.report.page import render_report

__all__ = ["render_report"]
