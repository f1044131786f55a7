import shutil
from functools import cache

import pytest

# Each browser is kept from its own background traffic, as well as from looking up any host.
BROWSERS = {
    "chromium": {"args": ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"]},
    "firefox": {
        "channel": "moz-firefox",  # an ordinary Firefox, where the default is Playwright's own
        "firefox_user_prefs": {
            "app.normandy.enabled": False,
            "browser.region.update.enabled": False,
            "dom.push.connection.enabled": False,
            "network.captive-portal-service.enabled": False,
            "network.dns.disabled": True,
            "network.proxy.type": 0,
            "toolkit.telemetry.enabled": False,
        },
    },
}
PROGRAMS = {"chromium": ["chromium", "chromium-browser"], "firefox": ["firefox-esr", "firefox"]}

# The page's security policy stops a request before it is made, and Firefox logs that elsewhere.
LOG_REFUSALS = "addEventListener('securitypolicyviolation', e => console.error(e.blockedURI))"


@pytest.fixture(scope="package")
def launch():
    """Starts each browser once. Playwright's event loop ends here: notebooks need their own."""
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:

        @cache
        def browser(name):
            path = next(filter(None, map(shutil.which, PROGRAMS[name])), None)
            if path is None:
                pytest.skip(f"no {name} on PATH; on Debian, apt-get install {PROGRAMS[name][0]}")
            return playwright[name].launch(executable_path=path, **BROWSERS[name])

        yield browser


@pytest.fixture(params=BROWSERS)
def browser_name(request):
    return request.param


@pytest.fixture
def show(launch, browser_name, tmp_path):
    """Opens a result's report offline. The test fails on any console message or request."""
    contexts, problems = [], []

    def open_report(result, *, width=1366, height=768, fragment="", **options):
        path = tmp_path / "report.html"
        if isinstance(result, str):
            path.write_text(result, encoding="utf-8")
        else:
            result.save(path)
        size = {"width": width, "height": height}
        contexts.append(launch(browser_name).new_context(viewport=size, offline=True, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.add_init_script(LOG_REFUSALS)
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        own = (path.as_uri(), "data:")
        page.on("request", lambda r: r.url.startswith(own) or problems.append(r.url))
        page.goto(path.as_uri() + fragment)
        return page

    yield open_report
    for context in contexts:
        context.close()
    assert problems == []
