"""What a run of the checker is asked to do: from the command line, and from `[tool.exact-lda]`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, get_args, get_origin

from exact_lda.data.builtin import CREDITS
from exact_lda.data.sample import EVERYTHING, Sample, Selection
from exact_lda.errors import InputError
from exact_lda.files import read_text
from exact_lda.model.model import Model
from exact_lda.read.document import FORMATS

PIN_SUFFIX = ".lda.toml"
ALLOWABLE = ("carried", "truncated")
BLOCKS = list[dict[str, Any]]
_SETTINGS = {"allow": list[str], "strict": bool, "data": str, "exclude": list[str]}
_KINDS: dict[object, str] = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    dict: "a table",
    list[str]: "a list of texts in quotes",
    list[int]: "a list of whole numbers",
    BLOCKS: "in [[double brackets]]",
    (str, list): "text in quotes, or a list",
}
_NOT_SEARCHED = {"node_modules", "venv", "__pycache__", "site-packages"}


@dataclass(frozen=True)
class Options:
    data: str | None = None
    selection: Selection = EVERYTHING
    ridge: str | None = None
    priors: tuple[str, ...] | None = None
    convention: str | None = None
    allow: tuple[str, ...] = ()
    strict: bool = False

    def __post_init__(self) -> None:
        allowed(self.allow, "--allow")

    def model(self, sample: Sample) -> Model:
        return Model.of(sample, self.ridge, self.priors, self.convention)

    def with_project(self, document: Path) -> Options:
        """With the settings of the nearest `pyproject.toml` that has any."""
        root, settings = _project(document.resolve().parent)
        data = self.data or (settings.get("data") and located(settings["data"], root))
        allow = (*self.allow, *settings.get("allow", ()))
        return replace(self, data=data, allow=allow, strict=self.strict or settings.get("strict", False))


def allowed(verdicts: Sequence[str], where: str) -> tuple[str, ...]:
    if others := [verdict for verdict in verdicts if verdict not in ALLOWABLE]:
        raise InputError(f"{where}: only {' and '.join(ALLOWABLE)} can be allowed, not {others[0]!r}")
    return tuple(verdicts)


def located(data: str, folder: Path) -> str:
    """A data source that a settings file names: a built-in name, or a path from that file's folder."""
    return data if data in CREDITS else str(folder / data)


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text.removeprefix("\ufeff"))
    except ValueError as error:
        hint = "; put TeX in 'single quotes'" if "Unescaped" in str(error) or "Invalid hex" in str(error) else ""
        raise InputError(f"{path}: this is not TOML: {error}{hint}") from None


def typed(table: object, types: dict[str, Any], where: str) -> dict[str, Any]:
    """A TOML table, once its keys and the types of their values are known to be these."""
    if not isinstance(table, dict):
        raise InputError(f"{where} must be a table")
    for key, value in table.items():
        if key not in types:
            raise InputError(f"{where} has no key {key!r}; the keys are {', '.join(types)}")
        if not _is_a(value, types[key]):
            raise InputError(f"{where}: {key} must be {_KINDS[types[key]]}")
    return table


def _is_a(value: Any, kind: Any) -> bool:
    if get_origin(kind) is list:
        return isinstance(value, list) and all(_is_a(item, *get_args(kind)) for item in value)
    return isinstance(value, get_origin(kind) or kind)


def _project(folder: Path) -> tuple[Path, dict[str, Any]]:
    path = folder / "pyproject.toml"
    if path.is_file() and "exact-lda" in (text := read_text(path)):
        tools = parse_toml(text, path).get("tool")
        if isinstance(tools, dict) and "exact-lda" in tools:
            settings = typed(tools["exact-lda"], _SETTINGS, f"{path}: [tool.exact-lda]")
            allowed(settings.get("allow", ()), str(path))
            return folder, settings
    return (folder, {}) if folder.parent == folder or (folder / ".git").exists() else _project(folder.parent)


def pin_path(document: Path) -> Path:
    return document.with_name(document.name + PIN_SUFFIX)


def documents_in(paths: Iterable[Path], only_pinned: bool = False) -> list[Path]:
    """A pin file stands for its document, so one whose document is gone is an error and not a silence."""
    found: list[Path] = []
    for path in paths:
        found += _searched(path) if path.is_dir() else [path]
    documents = dict.fromkeys(path.parent / path.name.removesuffix(PIN_SUFFIX) for path in found)
    return [document for document in documents if not only_pinned or pin_path(document).exists()]


def _searched(folder: Path) -> Iterator[Path]:
    root, settings = _project(folder.resolve())
    patterns: Sequence[str] = settings.get("exclude", ())
    for path in sorted(folder.iterdir()):
        relative = (folder.resolve() / path.name.removesuffix(PIN_SUFFIX)).relative_to(root).as_posix()
        if path.name.startswith(".") or any(fnmatch(relative, pattern.rstrip("/")) for pattern in patterns):
            continue
        if path.is_dir():
            yield from () if path.name in _NOT_SEARCHED or path.is_symlink() else _searched(path)
        elif path.suffix.lower() in FORMATS or path.name.endswith(PIN_SUFFIX):
            yield path
