import pytest

from tests.people.steps import server_on

server = pytest.fixture(scope="module", params=["sqlite", "postgresql"])(server_on)
