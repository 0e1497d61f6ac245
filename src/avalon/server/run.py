"""Starting the server, and stopping it cleanly."""

import asyncio
import errno
import gc
import math
import signal
import socket
import sys
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from aiohttp import web

from avalon.live import logs
from avalon.live.registry import RoomRegistry
from avalon.server.app import make_app
from avalon.server.config import Config
from avalon.server.connection import PacedProtocol
from avalon.server.http.pages import client_files
from avalon.server.service import Service
from avalon.server.tunnel import tunnel_to
from avalon.store import SqliteStore, open_store
from avalon.text import hearing

_REQUESTS_MAY_FINISH_SECONDS = 0.3
_IDLE_CONNECTION_SECONDS = 75


class CannotListenError(Exception):
    pass


class Running(NamedTuple):
    service: Service
    port: int


@asynccontextmanager
async def running(config: Config, rng: Random | None = None) -> AsyncIterator[Running]:
    async with AsyncExitStack() as stack:
        listeners = [stack.enter_context(_listen(config))]
        store = await open_store(config.database)
        stack.push_async_callback(store.close)
        if config.backups and isinstance(store, SqliteStore):
            store.keep_daily_backups(config.backups)
        if config.share:
            # The tunnel has a port to itself, which tells its visitors from this machine's user.
            listeners.append(stack.enter_context(socket.create_server(("127.0.0.1", 0))))
            port = listeners[-1].getsockname()[1]
            address = await stack.enter_async_context(tunnel_to(port))
            config = replace(config, public_url=address, tunnel_port=port)
        registry = RoomRegistry(store, config.pace, rng, config.models)
        stack.push_async_callback(registry.models.close)
        stack.callback(registry.stop)
        service = Service(config, registry)
        stack.callback(service.workers.stop)
        stack.callback(service.balances.stop)
        runner = web.AppRunner(
            make_app(service),
            access_log=None,
            shutdown_timeout=_REQUESTS_MAY_FINISH_SECONDS,
            keepalive_timeout=_IDLE_CONNECTION_SECONDS,
            auto_decompress=False,
            # Otherwise heartbeats are rounded to whole seconds, and all fall due together.
            timeout_ceil_threshold=math.inf,
        )
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        new_handler = runner.server
        assert new_handler
        for listener in listeners:
            accepting = await asyncio.get_running_loop().create_server(
                lambda: PacedProtocol(new_handler(), service.pacing), sock=listener, backlog=2048
            )
            stack.callback(accepting.close)
        registry.start((service.clubs.upkeep, 600.0), *service.hall.jobs())
        yield Running(service, listeners[0].getsockname()[1])


def _listen(config: Config) -> socket.socket:
    family = socket.AF_INET6 if ":" in config.host else socket.AF_INET
    both = config.host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((config.host, config.port), family=family, dualstack_ipv6=both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            other = config.port % 65535 + 1
            cause = f"Port {config.port} is already in use. Try another: avalon --port {other}"
        else:
            cause = f"Cannot listen on {config.host}, port {config.port}: {error.strerror}."
        raise CannotListenError(cause) from None


def serve(config: Config, on_ready: Callable[[Config, int], None]) -> None:
    """Serve until Ctrl-C or SIGTERM. `on_ready` is given the settings in force, and the port."""
    run_loop(_serve(config, on_ready))


def run_loop(main: Coroutine[Any, Any, None]) -> None:
    _allow_many_sockets()
    # Every game waits while the garbage collector looks for reference cycles. Moves create none,
    # so it need not look often.
    gc.freeze()
    gc.set_threshold(200_000, 20, 20)
    # Pass the GIL on often, so that a thinking bot holds up neither the store nor the event loop.
    sys.setswitchinterval(0.001)
    try:
        import uvloop
    except ImportError:
        asyncio.run(main)
    else:
        uvloop.run(main)


async def _serve(config: Config, on_ready: Callable[[Config, int], None]) -> None:
    loop = asyncio.get_running_loop()
    serving = asyncio.create_task(_serve_until_cancelled(config, on_ready))

    def stop() -> None:
        # A second Ctrl-C must not interrupt the closing of the database or the tunnel.
        if not serving.cancelling():
            serving.cancel()

    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
    with suppress(asyncio.CancelledError):
        await serving
    logs.info("stopped")


async def _serve_until_cancelled(config: Config, on_ready: Callable[[Config, int], None]) -> None:
    if not client_files():
        logs.warning("client_missing", remedy="run scripts/setup, or install from a wheel")
    async with running(config) as server:
        logs.info("started", host=config.host, port=server.port)
        on_ready(server.service.config, server.port)
        with suppress(asyncio.CancelledError):
            # Typed lines are heard on the event loop, where every table would wait for this.
            await asyncio.to_thread(hearing.warm_up)
            await asyncio.Future()


def _allow_many_sockets() -> None:
    try:
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65_536 if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    except (ImportError, ValueError, OSError):
        # Windows has no such limit, and elsewhere the default is enough for a game night.
        return
