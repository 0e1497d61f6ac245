import pytest

from harness.servers import Server
from tests.sockets import Socket


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def hall(request, tmp_path_factory):
    """A server with the hall on. Its own waits are a tenth as long as they really are."""
    folder = tmp_path_factory.mktemp("hall")
    is_file = request.param == "sqlite"
    database = folder / "db" if is_file else request.getfixturevalue("postgres").new_database()
    with Server(database, "--hall", log=folder / "log", pace=0.1) as running:
        yield running


@pytest.fixture
async def connect(session):
    """Keep members connected until the test ends."""
    sockets = []

    async def open_sockets(*members):
        opened = [await Socket.of(session, member) for member in members]
        sockets.extend(opened)
        return opened

    yield open_sockets
    for socket in sockets:
        await socket.raw.close()
