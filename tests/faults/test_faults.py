"""Real faults under play. AVALON_TEST_KILLS=200 makes the first test the long one."""

import os
import resource
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from random import Random

import pytest

from avalon.store import is_postgres
from harness.postgres import Postgres
from harness.servers import Server, eventually
from tests.faults.traffic import Traffic

KILLS = int(os.environ.get("AVALON_TEST_KILLS", "4"))


def test_kill_9_at_random_moments_loses_nothing(database, tmp_path):
    rng = Random(1)
    with ExitStack() as stack:
        logs = ["a.log", "b.log"] if is_postgres(database) else ["a.log"]
        nodes = [stack.enter_context(Server(database, log=tmp_path / log)) for log in logs]
        with Traffic(nodes) as traffic:
            for _ in range(KILLS):
                traffic.wait_for_more(1)
                time.sleep(rng.random() / 5)
                victim = rng.choice(nodes)
                victim.kill()
                victim.start()
            traffic.wait_for_more()
        traffic.check(tmp_path / "check.log")
    assert traffic.troubles["no answer"] >= KILLS


@pytest.mark.usefixtures("postgres")
def test_postgres_crashes_and_comes_back(tmp_path):
    with Postgres() as postgres, ExitStack() as stack:
        url = postgres.new_database()
        nodes = [stack.enter_context(Server(url, log=tmp_path / log)) for log in ("a.log", "b.log")]
        with Traffic(nodes) as traffic:
            for _ in range(1 + KILLS // 20):
                traffic.wait_for_more(30)
                postgres.crash()
                assert nodes[0].request("GET", "/healthz").refusal == (503, "try_again")
                postgres.start()
            traffic.wait_for_more(30)
        assert nodes[0].request("GET", "/healthz").ok()
        traffic.check(tmp_path / "check.log")
    assert traffic.troubles.keys() == {"try_again"}


@contextmanager
def small_disk(folder):
    """A real file system of 16 MB, where we are allowed to mount one."""
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", folder]
    mounted = subprocess.run(mount, capture_output=True).returncode == 0
    try:
        yield mounted
    finally:
        if mounted:
            subprocess.run(["umount", folder], check=True)


@contextmanager
def no_space(server, folder, is_own_disk):
    if is_own_disk:
        ballast = folder / "ballast"
        with pytest.raises(OSError, match="No space"):
            ballast.write_bytes(bytes(16 << 20))
        yield
        ballast.unlink()
    else:
        # The next best: the system refuses to let this process write to any file.
        limit = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, limit[1]))
        yield
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limit)


@pytest.mark.skipif(sys.platform != "linux", reason="filling a disk safely needs Linux")
def test_a_full_disk_says_try_again_and_play_goes_on_when_there_is_room(tmp_path):
    disk = tmp_path / "disk"
    with small_disk(disk) as mounted, Server(disk / "avalon.db", log=tmp_path / "log") as server:
        with Traffic([server]) as traffic:
            traffic.wait_for_more()
            with no_space(server, disk, mounted):
                eventually(lambda: traffic.troubles["try_again"] > 10)
                eventually(lambda: server.request("GET", "/healthz").status == 503)
                assert traffic.parties[0][0].game
            traffic.wait_for_more(30)
        traffic.check(tmp_path / "check.log")


def test_a_second_process_on_the_file_is_refused_and_the_first_plays_on(own_server, tmp_path):
    (tmp_path / "alias.db").symlink_to(own_server.database)
    flags = ["--host", "127.0.0.1", "--port", "0", "--database", tmp_path / "alias.db"]
    with Traffic([own_server]) as traffic:
        second = subprocess.run(
            [sys.executable, "-m", "avalon", *flags], capture_output=True, text=True
        )
        traffic.wait_for_more()
    assert (second.returncode, "Another Avalon server" in second.stderr) == (2, True)
    assert not traffic.troubles
    traffic.check(tmp_path / "check.log")


def test_sigterm_under_play_loses_nothing(own_server, tmp_path):
    with Traffic([own_server]) as traffic:
        traffic.wait_for_more()
        own_server.process.terminate()
        assert own_server.process.wait() == 0
        own_server.start()
        traffic.wait_for_more()
    traffic.check(tmp_path / "check.log")
