"""What a reader does in the report."""

from urllib.parse import unquote

import pytest

sync_api = pytest.importorskip("playwright.sync_api")
expect = sync_api.expect
expect.set_options(timeout=4_000)  # only a failing test waits so long

# Playwright can neither emulate a system theme nor catch a download in an ordinary Firefox.
chromium_only = pytest.mark.parametrize("browser_name", ["chromium"])

# The library keeps its instance on its container.
GRAPH = "document.getElementById('graph')._cyreg.cy"


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def open_list(page, kind):
    page.locator(f"[data-list={kind}]").click()


def row(page, name):
    return page.locator(".row").filter(has=page.locator(".name", has_text=name)).first


def settle(page, field):
    """Waits for a field's input to reach the address, as it does once the reader pauses."""
    page.wait_for_function(
        """id => (new URLSearchParams(location.hash.slice(1)).get(id) ?? "")
            === document.getElementById(id).value.replace(/^0$/, "")""",
        arg=field,
    )


def enter(page, field, value):
    page.locator(f"#{field}").fill(str(value))
    settle(page, field)


def travel(page, steps):
    """Back or Forward. In Firefox, Playwright's own would wait for a page to load."""
    page.evaluate(
        """steps => new Promise(done => {
            addEventListener("popstate", () => done(), {once: true});
            history.go(steps);
        })""",
        steps,
    )


def back(page):
    travel(page, -1)


def labels(page):
    return page.evaluate(f"{GRAPH}.nodes().map(node => node.data('label'))")


def corrections_file(page):
    """What the Download link holds."""
    page.locator("#corrections").click()
    address = page.get_by_role("link", name="Download").get_attribute("href")
    page.keyboard.press("Escape")
    return unquote(address.partition(",")[2])
