import pytest

from tests.api.server.web.support import FLAGS, Visitor, find_chromium


@pytest.fixture(scope="package")
def browser():
    """Not for the whole session, since Playwright holds this thread's event loop while it runs."""
    playwright = pytest.importorskip("playwright.sync_api", reason="the pages' tests need playwright")
    if not (chromium := find_chromium()):
        pytest.skip("the pages' tests need chromium or chromium-headless-shell on PATH")
    # Only a bound on a broken test: a first run compiles kernels.
    playwright.expect.set_options(timeout=120_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def visit(browser, client):
    """Opens a page in a fresh profile. A console error or a request to another host fails the test."""
    visitors = []

    def open_page(path, url=None, **options):
        visitors.append(Visitor(browser, url or str(client.base_url), **options))
        visitors[-1].page.goto(path)
        return visitors[-1].page

    yield open_page
    for visitor in visitors:
        visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
