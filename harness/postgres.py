"""A throwaway PostgreSQL of our own, on loopback."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

from harness.servers import eventually

PLACES = ("usr/lib/postgresql/*/bin", "usr/pgsql-*/bin", "opt/homebrew/opt/postgresql*/bin")


def find_postgres():
    """The folder that holds initdb, or None."""
    if chosen := os.environ.get("AVALON_TEST_POSTGRES"):
        return Path(chosen)
    found = [folder / "initdb" for place in PLACES for folder in sorted(Path("/").glob(place))]
    found += filter(None, [shutil.which("initdb")])
    return next(
        (Path(path).resolve().parent for path in reversed(found) if Path(path).exists()), None
    )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Postgres:
    def __init__(self):
        self.programs = find_postgres()
        self.folder = Path(tempfile.mkdtemp(prefix="avalon-postgres-"))
        self.port = free_port()
        self.names = (f"avalon{number}" for number in itertools.count())
        # PostgreSQL will not run as root.
        self.run_as = {"user": "nobody"} if os.geteuid() == 0 else {}
        if self.run_as:
            shutil.chown(self.folder, "nobody")

    def __enter__(self):
        flags = ["--no-sync", "--auth=trust", "--username=avalon", "--encoding=UTF8", "--locale=C"]
        self.run("initdb", *flags, self.folder / "data", check=True)
        return self.start()

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    def run(self, program, *arguments, check):
        command = [self.programs / program, *map(str, arguments)]
        return subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, check=check, **self.run_as
        )

    def start(self):
        command = [self.programs / "postgres", "-D", self.folder / "data", "-p", str(self.port)]
        command += ["-h", "127.0.0.1", "-k", ""]
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(command, cwd=self.folder, stderr=log, **self.run_as)
        ready = ("pg_isready", "-h", "127.0.0.1", "-p", self.port, "-U", "avalon", "-d", "postgres")
        eventually(lambda: self.run(*ready, check=False).returncode == 0)
        return self

    def crash(self):
        """Stop with no checkpoint, so that the next start must recover from the log."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def url(self, database):
        return f"postgresql://avalon@127.0.0.1:{self.port}/{database}"

    def query(self, url, statement):
        return self.run("psql", "-XAtc", statement, url, check=True).stdout.strip()

    def new_database(self):
        name = next(self.names)
        self.query(self.url("postgres"), f"CREATE DATABASE {name}")
        return self.url(name)
