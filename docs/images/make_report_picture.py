"""Makes report.png: the default model's report on the demo articles, with its main event chosen.

It needs Playwright (the `dev` extra) and `chromium` on the PATH.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import graphcoref
from graphcoref.files import PACKAGE
from graphcoref.formats import read_documents


def main() -> None:
    """Writes the picture beside this script."""
    chromium = shutil.which("chromium") or sys.exit("error: no chromium on the PATH. Install it.")
    articles = read_documents([PACKAGE / "demo" / "news.jsonl"]).documents
    result = graphcoref.load().resolve(articles)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = Path(folder) / "report.html"
        result.save(report)
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1366, "height": 820}, device_scale_factor=1.5)
        page.goto(f"{report.as_uri()}#{result.stories[0].events[0]}&list=story&stage=page")
        page.screenshot(path=Path(__file__).with_name("report.png"))


if __name__ == "__main__":
    main()
