import pytest
from playwright.sync_api import Error, sync_playwright

from harness.phones import Phone, launch
from tests.needs import missing


@pytest.fixture(scope="module")
def playwright():
    # For a module at a time: while it runs, it keeps this thread's event loop to itself.
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="module")
def browser(playwright):
    try:
        launched = launch(playwright)
    except Error:
        missing("Chromium", "Install it, or set AVALON_TEST_CHROMIUM to its path.")
    yield launched
    launched.close()


@pytest.fixture
def phone(browser, server):
    """Makes devices. The test fails if one has a script error or breaks the content policy."""
    made = []

    def make(locale="en-GB", server=server, **settings):
        made.append(Phone(browser, server, locale, **settings))
        return made[-1]

    yield make
    for device in made:
        device.context.close()
    assert [error for device in made for error in device.errors] == []
