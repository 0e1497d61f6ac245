"""What `avalon serve` does once it is ready: print the address as a QR code, and open a browser."""

import os
import sys
import threading
import webbrowser
from itertools import zip_longest

import segno

from avalon.server.access.addresses import join_urls, own_url
from avalon.server.config import Config
from avalon.text import Translator
from avalon.text.terminal import printable

# Fixed colours from the 256-colour palette, which a terminal's theme leaves alone. With the
# terminal's own colours, the code would be a negative on a light background.
_WHITE_ON_BLACK = "\033[38;5;231;48;5;16m"
_ON_WHITE = "\033[48;5;231m"
_ON_BLACK = "\033[48;5;16m"
_RESET = "\033[0m"
# By whether the upper and the lower square are dark.
_HALF_BLOCKS = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}
_BORDER = 2


def invite(config: Config, port: int, t: Translator) -> None:
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()
    first, *others = map(printable, join_urls(config, port))
    has_blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    print(t("serve.ready", url=first), flush=True)
    print(*qr_lines(first, has_blocks), sep="\n")
    if config.share:
        print(t("share.limits"))
        print(t("share.own_address", url=own_url(config, port)))
    else:
        print(t("serve.scan"))
    if others:
        print(t("serve.other_addresses", urls=", ".join(others)))
    print(t("serve.stop"), flush=True)


def qr_lines(text: str, has_blocks: bool) -> list[str]:
    """Half blocks make the code half as large, but need a terminal that shows Unicode."""
    rows = [list(row) for row in segno.make(text, micro=False).matrix_iter(border=_BORDER)]
    lines = []
    if has_blocks:
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=rows[0]):
            blocks = (_HALF_BLOCKS[pair] for pair in zip(upper, lower, strict=True))
            lines.append(_WHITE_ON_BLACK + "".join(blocks) + _RESET)
    else:
        for row in rows:
            squares = (f"{_ON_BLACK if dark else _ON_WHITE}  " for dark in row)
            lines.append("".join(squares) + _RESET)
    return lines


def is_at_a_desktop() -> bool:
    """Whether a person started this, on a machine whose screen they can see."""
    if not sys.stdout.isatty() or "SSH_CONNECTION" in os.environ:
        return False
    has_display = bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    return sys.platform in ("win32", "darwin") or has_display


def open_browser(config: Config, port: int) -> None:
    # On a thread, because with some browsers the call waits until the window is closed.
    threading.Thread(target=webbrowser.open, args=[own_url(config, port)], daemon=True).start()
