"""`avalon serve --share`: a public address from Cloudflare's quick tunnels, through cloudflared."""

import asyncio
import re
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from avalon.live import logs

START_SECONDS = 45
_STOP_SECONDS = 2
# cloudflared's errors name api.trycloudflare.com, which is where it asks for an address.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")
# It prints the address before it has connected, and on some networks it never does.
_CONNECTED = re.compile(r"Registered tunnel connection|Connection \S+ registered")


class TunnelError(Exception):
    """`key` is the message that says why, and `output` the last thing that cloudflared printed."""

    def __init__(self, key: str, output: str = "") -> None:
        super().__init__(key)
        self.key = key
        self.output = output


@asynccontextmanager
async def tunnel_to(port: int) -> AsyncIterator[str]:
    """Forward a new public address to this loopback port while the block runs, and give it."""
    program = shutil.which("cloudflared")
    if program is None:
        raise TunnelError("share.not_installed")
    command = [program, "tunnel", "--no-autoupdate", "--url", f"http://127.0.0.1:{port}"]
    try:
        process = await asyncio.create_subprocess_exec(
            *command,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.PIPE,
        )
    except OSError as error:
        raise TunnelError("share.ended", str(error)) from None
    assert process.stderr
    try:
        address = await _address_once_connected(process.stderr)
        watching = asyncio.create_task(_watch(process.stderr))
        try:
            yield address
        finally:
            watching.cancel()
    finally:
        await _stop(process)


async def _address_once_connected(output: asyncio.StreamReader) -> str:
    address = line = ""
    try:
        async with asyncio.timeout(START_SECONDS):
            async for raw in output:
                line = raw.decode(errors="replace").strip() or line
                if found := _ADDRESS.search(line):
                    address = found[0]
                if address and _CONNECTED.search(line):
                    return address
    except TimeoutError:
        raise TunnelError("share.timed_out", line) from None
    raise TunnelError("share.ended", line)


async def _watch(output: asyncio.StreamReader) -> None:
    # Its output must be read, or it would stop when the pipe fills. It is not logged, because it
    # names the paths that visitors ask for.
    while await output.read(65_536):
        pass
    logs.warning("tunnel_ended", remedy="start Avalon again, and send the new link")


async def _stop(process: asyncio.subprocess.Process) -> None:
    with suppress(ProcessLookupError):
        process.terminate()
        try:
            await asyncio.wait_for(process.wait(), _STOP_SECONDS)
        except TimeoutError:
            # Left to itself, it waits half a minute for the players' sockets to close.
            process.kill()
            await process.wait()
