"""The `[tool.hlo-lint]` table of a `pyproject.toml`."""

import os
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, NamedTuple

from hlo_kit.errors import InputError
from hlo_kit.ir.reading import read_file
from hlo_kit.ir.text import decode
from hlo_kit.verifier.rule import rules_named

_KEYS = ("select", "ignore", "exclude", "per-file-ignores")


class Settings(NamedTuple):
    root: Path
    select: tuple[str, ...] | None = None
    ignore: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    per_file_ignores: tuple[tuple[str, tuple[str, ...]], ...] = ()

    def excludes(self, path: str) -> bool:
        return any(self._matches(path, pattern) for pattern in self.exclude)

    def ignored_in(self, path: str) -> tuple[str, ...]:
        own = (name for pattern, names in self.per_file_ignores if self._matches(path, pattern) for name in names)
        return (*self.ignore, *own)

    def _matches(self, path: str, pattern: str) -> bool:
        """A pattern matches a file or any folder above it, by name or by its path from the settings' folder."""
        relative = Path(os.path.relpath(path, self.root))
        names = (*relative.parts, *(part.as_posix() for part in (relative, *relative.parents[:-1])))
        return any(fnmatch(name, pattern.removeprefix("./").rstrip("/")) for name in names)


class SettingsFinder:
    """A file takes the nearest `pyproject.toml` above it that has the table, or else the working folder's."""

    def __init__(self, config: str | None = None) -> None:
        self._chosen = None if config is None else _read(Path(config).absolute())
        if config is not None and self._chosen is None:
            raise InputError(f"{config} has no [tool.hlo-lint] table")
        self._found: dict[str, Settings] = {}
        self._by_folder: dict[Path, Settings | None] = {}

    def of(self, path: str) -> Settings:
        name = os.path.dirname(path)  # noqa: PTH120 (a `Path` for each file is slow)
        if name not in self._found:
            folder = Path(os.path.abspath(path)).parent  # noqa: PTH100 (`..` must go, and links must stay)
            self._found[name] = self._chosen or self._above(folder) or self._above(Path.cwd()) or Settings(folder)
        return self._found[name]

    def _above(self, folder: Path) -> Settings | None:
        if folder not in self._by_folder:
            file = folder / "pyproject.toml"
            here = _read(file) if os.path.isfile(file) else None  # noqa: PTH113 (`is_file` raises in a closed folder)
            self._by_folder[folder] = here or (self._above(folder.parent) if folder.parent != folder else None)
        return self._by_folder[folder]


def _read(file: Path) -> Settings | None:
    content = read_file(file)
    try:
        if "hlo-lint" not in (text := decode(content)):
            return None
        import tomllib

        table = tomllib.loads(text).get("tool", {}).get("hlo-lint")
        return None if table is None else _settings(table, file.parent)
    except ValueError as error:
        raise InputError(f"{file}: {error}") from None


def _settings(table: Any, root: Path) -> Settings:
    if not isinstance(table, dict) or not isinstance(per_file := table.get("per-file-ignores", {}), dict):
        raise InputError("[tool.hlo-lint] and its per-file-ignores must be tables")
    if unknown := set(table) - set(_KEYS):
        raise InputError(f"[tool.hlo-lint] has no setting {min(unknown)!r}; it has {', '.join(_KEYS)}")

    def strings(key: str, value: object) -> tuple[str, ...]:
        if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            raise InputError(f"{key} must be a list of strings")
        if key != "exclude":
            rules_named(value)
        return tuple(value)

    return Settings(
        root,
        strings("select", table["select"]) if "select" in table else None,
        strings("ignore", table.get("ignore", [])),
        strings("exclude", table.get("exclude", [])),
        tuple((pattern, strings(f"per-file-ignores for {pattern}", names)) for pattern, names in per_file.items()),
    )
