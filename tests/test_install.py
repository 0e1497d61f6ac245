"""pip, from a git URL through to a working command outside the checkout."""

import re
import shutil
import subprocess
import sys
import urllib.request
import zipfile

import pytest

from tests.games import ROOT


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def repository(tmp_path):
    """The files that git would publish, as they are now."""
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    copy = tmp_path / "repository"
    listed = run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.splitlines():
        if (ROOT / name).exists():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    run("git", "init", "-q", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", "-c", "user.name=t", "-c", "user.email=t@invalid", "commit", "-qm.", cwd=copy)
    return copy


def test_a_wheel_built_from_a_git_url_serves_the_game(repository, tmp_path):
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
    run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, f"git+{repository.as_uri()}")
    [wheel] = tmp_path.glob("avalon_table-*-py3-none-any.whl")
    assert "avalon/py.typed" in zipfile.ZipFile(wheel).namelist()

    home = tmp_path / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", home)
    run(*pip, "--python", home, "install", "--no-compile", "-c", ROOT / "constraints.txt", wheel)
    command = [home / "bin" / "avalon", "--host", "127.0.0.1", "--port", "0", "--database", "a.db"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as served:
        try:
            url = re.search(r"http://\S+", served.stdout.readline().decode())[0]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            script = re.search(r'src="([^"]+)"', direct.open(url).read().decode())[1]
            assert b"WebSocket" in direct.open(url + script).read()
        finally:
            served.kill()
