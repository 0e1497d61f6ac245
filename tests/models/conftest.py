import pytest

from harness.mock_model import KEY, MockModel


@pytest.fixture
def mock(monkeypatch):
    """It is the endpoint of this process, and of those that it starts."""
    with MockModel() as running:
        monkeypatch.setenv("OPENAI_BASE_URL", running.url)
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield running
