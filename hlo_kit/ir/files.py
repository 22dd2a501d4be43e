"""Writing files so that a failure never leaves half of one."""

import os
import shutil
from pathlib import Path

from hlo_kit.errors import InputError


def user_path(spelling: str | os.PathLike[str]) -> Path:
    """With `~` expanded, which a shell does not do after `@` or `=`. Unlike pathlib, this leaves `~nobody` alone."""
    return Path(os.path.expanduser(spelling))  # noqa: PTH111


def write_atomically(path: str | os.PathLike[str], content: bytes) -> None:
    """Replace a file's content in one step, keeping its permissions and any link to it."""
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(content)  # A pipe or /dev/stdout cannot be renamed over.
            return
        target = Path(os.path.realpath(path))
        if target.exists():
            target.open("ab").close()  # A rename would replace even a read-only file.
        draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}")
        try:
            draft.write_bytes(content)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {os.fspath(path)}: {error.strerror}") from error


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from error
