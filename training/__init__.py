"""The programs that make the shipped weights. All but `talk` need the `training` extra."""

from argparse import ArgumentParser
from pathlib import Path


def add_out_argument(parser: ArgumentParser, name: str, shipped: str) -> None:
    """The default lies outside the package, so that a trial run cannot replace what is shipped."""
    advice = f"default: %(default)s; to replace the shipped weights, give {shipped}"
    default = Path("build", name, Path(shipped).name)
    parser.add_argument("--out", type=Path, default=default, help=advice)
