import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium. Playwright's event loop ends with the module: notebooks need theirs."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("no chromium on PATH; on Debian, apt-get install chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a result's report offline. The test fails on any console message or request."""
    contexts, problems = [], []

    def open_report(result, *, width=1366, height=768, fragment="", **options):
        path = tmp_path / "report.html"
        if isinstance(result, str):
            path.write_text(result, encoding="utf-8")
        else:
            result.save(path)
        size = {"width": width, "height": height}
        contexts.append(browser.new_context(viewport=size, offline=True, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("request", lambda r: r.url.startswith(path.as_uri()) or problems.append(r.url))
        page.goto(path.as_uri() + fragment)
        return page

    yield open_report
    for context in contexts:
        context.close()
    assert problems == []
