"""A page in real Chromium. `from tests.support.browser import page` gives a module the fixture."""

import asyncio
import atexit
import os
import shutil
from contextlib import contextmanager
from functools import cache

import pytest

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_PATIENCE_MS = 120_000
# Or each new page would start processes for graphics, for an address bar and as a spare.
_UNUSED = "SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI"
_FLAGS = "--disable-gpu", "--disable-software-rasterizer", f"--disable-features={_UNUSED}"


@contextmanager
def _running(loop):
    """Playwright marks its event loop as running for good, which breaks a later asyncio.run."""
    asyncio._set_running_loop(loop)
    try:
        yield
    finally:
        asyncio._set_running_loop(None)


@cache
def _launch():
    """The one browser of this process with its event loop, or the reason why there is none."""
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError:
        return "no browser: python -m pip install playwright"
    with _running(None):
        driver = sync_playwright().start()
        loop = asyncio.get_running_loop()
        # None stands for Playwright's own download.
        for path in (*filter(None, map(shutil.which, _NAMES)), None):
            try:
                browser = driver.chromium.launch(
                    executable_path=path, args=_FLAGS, timeout=_PATIENCE_MS
                )
            except Error:
                continue
            atexit.register(_close, driver, browser, loop)
            return browser, loop
        driver.stop()
    return "no browser: put Chromium on PATH, or run python -m playwright install chromium"


def _close(driver, browser, loop):
    with _running(loop):
        browser.close()
        driver.stop()


@pytest.fixture
def page():
    """A fresh Playwright page with no network. An error in its console fails the test."""
    with opened(offline=True) as tab:
        yield tab


@contextmanager
def opened(expected=None, **options):
    """A page in a context with these options. Its console may have errors that hold `expected`."""
    launched = _launch()
    if isinstance(launched, str):
        if os.environ.get("PUZZLINGO_REQUIRE_BROWSER") == "1":
            pytest.fail(launched, pytrace=False)
        pytest.skip(launched)
    browser, loop = launched
    errors = []
    options = {"viewport": {"width": 1280, "height": 720}} | options
    with _running(loop), browser.new_context(**options) as context:
        context.set_default_timeout(_PATIENCE_MS)
        tab = context.new_page()
        tab.on("console", lambda said: said.type == "error" and errors.append(said.text))
        tab.on("pageerror", lambda error: errors.append(str(error)))
        yield tab
    errors = [error for error in errors if not (expected and expected in error)]
    assert not errors, f"the page reported errors: {errors}"
