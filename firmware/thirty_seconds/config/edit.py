"""Changes keys under `[box]`, keeping the file's comments and layout. The box itself never imports this module."""

import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

import tomlkit

from thirty_seconds.config import load
from thirty_seconds.config.section import normalise
from thirty_seconds.config.source import read_text, to_strict_toml
from thirty_seconds.errors import UserError
from thirty_seconds.files import synced_file


def set_box_keys(path: Path, keys: Mapping[str, str | int]) -> None:
    """The edit is written to a draft, which replaces the file only if it loads."""
    load(path, needed=False)  # A file that already has an error is reported and left as it is.
    document = tomlkit.parse(to_strict_toml(read_text(path)) if path.exists() else "")
    box = document.setdefault(_as_written("box", document), tomlkit.table())
    for key, value in keys.items():
        box[_as_written(key, box)] = value
    draft = path.with_name(f".{path.name}.draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with synced_file(draft) as file:
            file.write(document.as_string().encode())
        try:
            load(draft)
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. Run this with sudo.") from error


def _as_written(key: str, names: Iterable[str]) -> str:
    """The file's own spelling of a key, such as `Display`, or `key` itself if the file does not have it."""
    return next((name for name in names if normalise(name) == key), key)
