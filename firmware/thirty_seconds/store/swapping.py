"""Putting a checked back-up in the place of the save and the decks, so that a power cut at any step loses nothing.

Renaming the draft to `restoring` decides it. Every later step is a rename that the next start can carry on from.
"""

import os
from contextlib import suppress
from pathlib import Path

from thirty_seconds.errors import UserError
from thirty_seconds.files import sync_folder
from thirty_seconds.store.layout import COUNTER, FILE, SPARE
from thirty_seconds.store.set_aside import files_of

DRAFT, PENDING = "restore-draft", "restoring"
NEW = "new"  # the folder in the draft that has the new files
DECKS = "decks"
KEPT = "before-restore-"  # and a number: the folder that has what a restore replaced


def begin_swap(data_dir: Path) -> None:
    """The caller holds the data folder's lock, and has the save closed."""
    try:
        (data_dir / DRAFT).rename(data_dir / PENDING)
    except OSError as error:
        raise UserError(f"Cannot write to {data_dir}: {error.strerror}. Nothing has changed.") from error


def finish_swap(data_dir: Path) -> None:
    """Does nothing unless a swap has begun."""
    pending = data_dir / PENDING
    if not os.path.exists(pending):
        return
    new, old, incoming = pending / NEW, pending / "old", pending / "incoming"
    try:
        sync_folder(data_dir)
        if new.exists():
            old.mkdir(exist_ok=True)
            databases = [path.name for name in (FILE, SPARE) for path in files_of(data_dir / name)]
            _move([COUNTER, *databases, DECKS], data_dir, old)
            new.rename(incoming)  # From here on, whatever is in the data folder is new.
            sync_folder(pending)
        if incoming.exists():
            _move([SPARE, FILE, DECKS], incoming, data_dir)
            incoming.rmdir()
        if old.exists():
            old.rename(data_dir / f"{KEPT}{_highest_kept(data_dir) + 1}")
        pending.rmdir()
        sync_folder(data_dir)
    except OSError as error:
        raise UserError(
            f"The restore in {data_dir} cannot be finished: {error.strerror}. Nothing is lost. "
            "Check the card and the folder's permissions, and start the box again."
        ) from error


def last_replaced(data_dir: Path) -> Path | None:
    """The folder with what the latest restore replaced."""
    number = _highest_kept(data_dir)
    return data_dir / f"{KEPT}{number}" if number else None


def _highest_kept(data_dir: Path) -> int:
    endings = (folder.name.removeprefix(KEPT) for folder in data_dir.glob(f"{KEPT}*"))
    return max((int(ending) for ending in endings if ending.isdecimal()), default=0)


def _move(names: list[str], source: Path, target: Path) -> None:
    for name in names:
        with suppress(FileNotFoundError):
            (source / name).rename(target / name)
    sync_folder(target)
    sync_folder(source)
