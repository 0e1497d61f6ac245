import ctypes
import os
import pty
import re
import subprocess
import sys
from types import SimpleNamespace

import ifaddr
import pytest
import segno

from avalon.cli import main
from avalon.cli.invitation import qr_lines
from avalon.server.access.addresses import join_urls
from avalon.server.config import Config
from avalon.text import Translator
from harness.servers import eventually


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
        ["--lang", "tlh"],
        ["--backups", "-1"],
    ],
)
def test_a_wrong_setting_is_named(flags, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["serve", *flags])
    assert f"argument {flags[0]}" in capsys.readouterr().err


def test_the_language_can_be_set_in_the_environment(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr("avalon.server.run.serve", lambda config, on_ready: on_ready(config, 8000))
    monkeypatch.setattr("avalon.live.logs.configure", lambda *_: None)
    monkeypatch.setenv("AVALON_LANG", "ja_JP")
    assert main(["--host", "127.0.0.1", "--database", str(tmp_path / "avalon.db")]) == 0
    assert Translator("ja")("serve.stop") in capsys.readouterr().out


def test_korean_windows_gets_korean(monkeypatch, tmp_path, capsys):
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(variable, raising=False)
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0412)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr("avalon.cli.common.sys", SimpleNamespace(platform="win32"))
    assert main(["narrate"]) == 0
    assert re.search("[가-힣]", capsys.readouterr().out)


def find_adapters(monkeypatch, found):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in found.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_only_addresses_that_another_device_could_reach_are_given(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.3", "wlan0": "10.0.0.7"}
    find_adapters(monkeypatch, found)
    assert join_urls(Config(), 8000) == ["http://10.0.0.7:8000", "http://172.17.0.1:8000"]
    find_adapters(monkeypatch, {})
    assert join_urls(Config(), 8000) == ["http://localhost:8000"]


@pytest.mark.parametrize("real", ["en0", "enp3s0", "Realtek PCIe GbE Family Controller"])
@pytest.mark.parametrize(
    "virtual",
    [
        "bridge100",
        "utun4",
        "wg0",
        "Microsoft Wi-Fi Direct Virtual Adapter #2",
        "WireGuard Tunnel",
        "Hyper-V Virtual Ethernet Adapter",
        "VirtualBox Host-Only Ethernet Adapter",
        "TAP-Windows Adapter V9",
        "Bluetooth Device (Personal Area Network)",
    ],
)
def test_a_real_network_beats_a_virtual_one_with_a_likelier_address(monkeypatch, real, virtual):
    find_adapters(monkeypatch, {virtual: "192.168.0.2", real: "10.0.0.7"})
    assert join_urls(Config(), 8000)[0] == "http://10.0.0.7:8000"


def test_a_network_that_the_laptop_made_itself_comes_later_whatever_its_name(monkeypatch):
    find_adapters(monkeypatch, {"Some Adapter": "192.168.56.1", "eth0": "10.0.0.7"})
    assert join_urls(Config(), 8000)[0] == "http://10.0.0.7:8000"


def dark_squares(line):
    """The rows of squares that a terminal paints. It fails if one is in the terminal's colours."""
    upper, lower = [], []
    for codes, text in re.findall(r"\033\[([\d;]+)m([^\033]+)", line):
        colours = dict(re.findall(r"([34])8;5;(\d+)", codes))
        for character in text:
            for row, inked in ((upper, "█▀"), (lower, "█▄")):
                row.append({"16": 1, "231": 0}[colours["3" if character in inked else "4"]])
    return upper, lower


def test_the_qr_code_is_dark_on_light_whatever_the_terminals_colours():
    url = "http://192.168.0.12:8000"
    code = [list(row) for row in segno.make(url, micro=False).matrix_iter(border=2)]
    in_blocks = [row for line in qr_lines(url, True) for row in dark_squares(line)]
    assert in_blocks[: len(code)] == code
    assert [dark_squares(line)[0][::2] for line in qr_lines(url, False)] == code


@pytest.mark.parametrize(
    ("flags", "environment", "opens"),
    [
        ([], {}, True),
        (["--no-browser"], {}, False),
        (["--public-url", "https://avalon.example.org"], {}, False),
        ([], {"SSH_CONNECTION": "a b c d"}, False),
    ],
)
def test_on_a_desktop_it_opens_the_browser(tmp_path, flags, environment, opens):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o755)
    environment = {"DISPLAY": ":99", "BROWSER": str(browser), "PATH": os.defpath} | environment
    command = [sys.executable, "-m", "avalon", "--host", "127.0.0.1", "--port", "0", *flags]
    command += ["--database", str(tmp_path / "avalon.db"), "--log-level", "info"]
    screen, terminal = pty.openpty()
    with subprocess.Popen(command, env=environment, stdout=terminal, stderr=terminal) as served:
        printed = b""
        while b"Ctrl-C" not in printed:
            printed += os.read(screen, 4096)
        if opens:
            url = eventually(lambda: opened.exists() and opened.read_text().strip())
            assert f"ready at {url}".encode() in printed
        served.terminate()
    os.close(screen)
    os.close(terminal)
    assert opened.exists() == opens
