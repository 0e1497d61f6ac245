import aiohttp
import pytest

from harness.postgres import Postgres, find_postgres
from harness.servers import Server
from tests.needs import missing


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


@pytest.fixture(scope="session")
def postgres():
    if find_postgres() is None:
        missing(
            "PostgreSQL", "Install it, or set AVALON_TEST_POSTGRES to the folder of its initdb."
        )
    with Postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    """A new, empty database of each kind."""
    if request.param == "sqlite":
        return str(tmp_path / "avalon.db")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def nodes(postgres, tmp_path):
    """Two servers on one new database."""
    url = postgres.new_database()
    with Server(url, log=tmp_path / "a.log") as one, Server(url, log=tmp_path / "b.log") as other:
        yield one, other
