"""The cockpit for tests: over HTTP in this process, on a real port, and in a real browser."""

import socket
import threading
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from carnet.cockpit import keys
from carnet.cockpit.server import Server
from tests.support import programs
from tests.support.waiting import wait_until
from tests.support.world import HUMAN

PATIENCE = 30_000  # Milliseconds.
AS_SCRIPT = {"accept": "application/json"}  # How the page's own script posts a form.


def sign_in_link(carnet, address=""):
    with carnet.writing(HUMAN) as work:
        return keys.sign_in_link(work, address)


@contextmanager
def serving(app, port=0):
    """Yields the address of the application, served from a thread."""
    server = Server(app)
    with socket.create_server(("127.0.0.1", port)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            wait_until(lambda: server.started, "the cockpit did not start")
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.handle_exit(0, None)
            thread.join(30)


@contextmanager
def chromium():
    """Keep it no wider than a module: Playwright leaves an event loop running in this thread."""
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=programs.system_chromium(), timeout=120_000)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def signed_in_page(browser, link, address, **options):
    """A page on which `goto("/board")` works. A script error or a breach of the security policy fails the test."""
    context = browser.new_context(**{"base_url": address, "viewport": {"width": 1280, "height": 800}} | options)
    context.set_default_timeout(PATIENCE)
    errors = []
    context.on("weberror", lambda error: errors.append(error.error))
    context.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
    try:
        page = context.new_page()
        page.goto(link)
        yield page
    finally:
        context.close()
    assert not errors


def assert_accessible(page):
    """No serious axe finding, and nothing wider than the screen."""
    page.evaluate((programs.modules("axe-core") / "axe-core/axe.min.js").read_text(encoding="utf-8"))
    violations = page.evaluate(
        """Promise.race([
            axe.run({ resultTypes: ["violations"], preload: false }).then((result) => result.violations),
            new Promise((_, reject) => setTimeout(() => reject(new Error("axe did not finish")), 60000)),
        ])"""
    )
    serious = [
        (violation["id"], [node["html"] for node in violation["nodes"][:3]])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]
    assert not serious, (page.url, serious)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
