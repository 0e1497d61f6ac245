import os
import re
import subprocess
import sys
from types import SimpleNamespace

import ifaddr
import pytest

from avalon.cli import main
from avalon.server.access.addresses import join_urls
from avalon.server.config import Config
from avalon.text import Translator


def test_avalon_alone_serves_from_the_data_folder_and_prints_a_qr_code(tmp_path):
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path), "LC_ALL": "C.UTF-8"}
    settings = {"AVALON_HOST": "127.0.0.1", "AVALON_PORT": "0"}
    command = [sys.executable, "-m", "avalon"]
    with subprocess.Popen(
        command, env=os.environ | home | settings, stdout=subprocess.PIPE
    ) as served:
        lines = [served.stdout.readline().decode() for _ in range(10)]
        served.terminate()
        served.communicate()
    assert re.fullmatch(r"Avalon is ready at http://127\.0\.0\.1:\d+\n", lines[0])
    assert all("█" in line for line in lines[1:])
    assert served.returncode == 0
    assert len(list(tmp_path.rglob("avalon.db"))) == 1


def test_a_port_that_is_taken_is_named(server):
    flags = ["--host", "127.0.0.1", "--port", str(server.port), "--database", server.database]
    second = subprocess.run(
        [sys.executable, "-m", "avalon", *flags], capture_output=True, text=True
    )
    assert second.returncode == 2
    assert second.stderr.startswith(f"avalon: Port {server.port} is already in use.")


@pytest.mark.parametrize(
    "flags",
    [
        ["--port", "70000"],
        ["--public-url", "example.org"],
        ["--trusted-proxies", "nginx"],
        ["--database", "."],
        ["--lang", "fr"],
        ["--backups", "-1"],
    ],
)
def test_a_wrong_setting_is_named(flags, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["serve", *flags])
    assert f"argument {flags[0]}" in capsys.readouterr().err


def test_the_language_can_be_set_in_the_environment(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr("avalon.server.run.serve", lambda config, on_ready: on_ready(8000))
    monkeypatch.setattr("avalon.live.logs.configure", lambda *_: None)
    monkeypatch.setenv("AVALON_LANG", "ja_JP")
    assert main(["--host", "127.0.0.1", "--database", str(tmp_path / "avalon.db")]) == 0
    assert Translator("ja")("serve.stop") in capsys.readouterr().out


def test_the_home_networks_address_comes_first(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.3", "wlan0": "10.0.0.7"}
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in found.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert join_urls(Config(), 8000) == ["http://10.0.0.7:8000", "http://172.17.0.1:8000"]
    monkeypatch.setattr(ifaddr, "get_adapters", list)
    assert join_urls(Config(), 8000) == ["http://localhost:8000"]
