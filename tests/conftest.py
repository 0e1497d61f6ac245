import aiohttp
import pytest

from tests.servers import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One server for a module's tests, each of which makes its own room."""
    with Server(tmp_path_factory.mktemp("server") / "avalon.db") as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    """For a test that stops it."""
    with Server(tmp_path / "avalon.db") as running:
        yield running


@pytest.fixture
async def session():
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as opened:
        yield opened
