import pytest

from harness.clubs import ClubVisitor
from tests.people.steps import server_on

server = pytest.fixture(scope="module", params=["sqlite", "postgresql"])(server_on)


@pytest.fixture
def owner(server):
    return ClubVisitor.founder(server)
