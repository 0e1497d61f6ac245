"""The prompts: ours in each language, or the files that a researcher puts in their place."""

from importlib.resources import files
from os import PathLike
from pathlib import Path
from string import Template

from avalon.engine import AvalonError
from avalon.prose import find_language

# Each prompt, with the placeholders that it may use.
PLACEHOLDERS = {
    "system": (),
    "move": ("game", "notes", "moves"),
    "speak": ("game", "notes", "name"),
    "probe": ("game", "notes", "players", "example"),
    "retry": ("error",),
    "voice": ("game", "name", "line"),
    "hear": ("game", "name", "line", "phrases"),
}


class Prompts:
    def __init__(self, language: str = "en", folder: str | PathLike[str] | None = None) -> None:
        self.language = find_language(language)
        ours = files("avalon.bots.models") / "prompts" / self.language
        self.texts = {name: (ours / f"{name}.txt").read_text("utf-8") for name in PLACEHOLDERS}
        if folder is not None:
            self.texts |= _replacements(Path(folder), self.language)

    def fill(self, prompt: str, /, **values: object) -> str:
        return Template(self.texts[prompt]).substitute(values).strip()


def _replacements(folder: Path, language: str) -> dict[str, str]:
    """The files in the folder itself, and over those the ones in its folder for this language."""
    paths = [*sorted(folder.glob("*.txt")), *sorted(folder.glob(f"{language}/*.txt"))]
    if not paths:
        raise _invalid(folder, f"It holds no prompts. They are named {_file_names()}.")
    return {path.stem: _read(path) for path in paths}


def _read(path: Path) -> str:
    if path.stem not in PLACEHOLDERS:
        raise _invalid(path, f"There is no such prompt. They are named {_file_names()}.")
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeError:
        raise _invalid(path, "Save it as UTF-8.") from None
    except OSError as error:
        raise _invalid(path, f"{error.strerror}.") from None
    if not text.strip() and path.stem != "system":
        raise _invalid(path, "It is empty.")
    template, allowed = Template(text), PLACEHOLDERS[path.stem]
    if not template.is_valid() or not set(template.get_identifiers()) <= set(allowed):
        listed = ", ".join(f"${name}" for name in allowed) or "none"
        raise _invalid(path, f"Its placeholders are: {listed}. Write a dollar sign as $$.")
    return text


def _file_names() -> str:
    return ", ".join(f"{name}.txt" for name in PLACEHOLDERS)


def _invalid(path: Path, cause: str) -> AvalonError:
    return AvalonError("invalid_prompts", f"{path}: {cause}")
