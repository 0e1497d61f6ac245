"""Addresses as hosting services hand them out, against a real PostgreSQL."""

import shutil
import socket

import pytest

from avalon.store import StoreError, open_store
from harness.postgres import Postgres
from tests.needs import missing


async def ask(url, question):
    store = await open_store(url)
    try:
        await (await store.pool.own_connection("listener")).close()
        return (await store.rows(question))[0][0]
    finally:
        await store.close()


async def test_libpqs_parameters_are_accepted_and_the_servers_still_arrive(postgres):
    query = (
        "connect_timeout=10&channel_binding=prefer&keepalives=1&keepalives_idle=30&sslsni=1"
        "&keepalives_interval=5&keepalives_count=3&tcp_user_timeout=9000&gssencmode=disable"
        "&client_encoding=utf8&target_session_attrs=read-write&sslmode=prefer&application_name=x"
        "&options=-c%20work_mem%3D7MB&require_auth="
    )
    assert await ask(f"{postgres.new_database()}?{query}", "SHOW work_mem") == "7MB"


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("gssencmode=require", "cannot enforce the address's gssencmode"),
        ("require_auth=scram-sha-256", "cannot enforce the address's require_auth"),
        ("channel_binding=required", "cannot enforce the address's channel_binding"),
        ("connect_timeout=soon", "number of seconds"),
        ("ssl=true", "rejected SSL"),
        ("requiressl=1", "rejected SSL"),
        ("sslmod=require", "sslmod"),
    ],
)
async def test_a_demand_that_is_not_met_stops_the_start(postgres, query, cause):
    with pytest.raises(StoreError, match=cause):
        await open_store(f"{postgres.url('postgres')}?{query}")


async def test_a_server_that_never_answers_is_named_as_the_cause():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgresql://x@127.0.0.1:{silent.getsockname()[1]}/x?connect_timeout=1"
        with pytest.raises(StoreError, match="did not answer in time"):
            await open_store(url)


@pytest.fixture
def with_tls(postgres):
    openssl = shutil.which("openssl") or missing("openssl", "Install it.")
    with Postgres() as server:
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"]
        name = ["-subj", "/CN=avalon", "-addext", "subjectAltName=IP:127.0.0.1"]
        files = ["-keyout", "data/server.key", "-out", "data/server.crt"]
        server.run(openssl, "req", "-x509", *key, *name, *files, check=True)
        server.query(server.url("postgres"), "ALTER SYSTEM SET ssl = on")
        server.crash()
        yield server.start()


async def test_channel_binding_is_replaced_by_checking_the_certificate(
    with_tls, monkeypatch, caplog
):
    url = f"{with_tls.url('postgres')}?sslmode=require&channel_binding=require"
    certificate = with_tls.folder / "data" / "server.crt"
    is_encrypted = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
    with pytest.raises(StoreError, match="sslrootcert=FILE"):
        await open_store(url)
    assert await ask(f"{url}&sslrootcert={certificate}", is_encrypted)
    assert "database_parameter_replaced" in caplog.text

    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert await ask(url, is_encrypted)
    with pytest.raises(StoreError, match="mismatch"):
        await open_store(url.replace("127.0.0.1", "localhost"))
