"""Checking a back-up, and making from it the files that will replace the box's. Those of the box are not touched."""

import json
import shutil
import sqlite3
import zlib
from dataclasses import replace
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from thirty_seconds.backup import contents
from thirty_seconds.backup.contents import TOO_BIG
from thirty_seconds.decks.library import DeckLibrary, NewerFormatError, deck_name
from thirty_seconds.errors import UserError
from thirty_seconds.files import sync_folder, synced_file
from thirty_seconds.game.box_state import BoxState, with_seats_of
from thirty_seconds.language import N_, _, ngettext
from thirty_seconds.store.layout import FILE, PAGE_SIZES
from thirty_seconds.store.reading import NewerSaveError, open_save
from thirty_seconds.store.snapshot import require_playable
from thirty_seconds.store.swapping import DECKS, DRAFT, KEPT, NEW
from thirty_seconds.store.writing import write_new_file

NOT_A_BACKUP = N_("That is not a back-up of this box, or only part of one.")
DAMAGED = N_("That back-up is damaged, or comes from a newer version.")
NEWER = N_("That back-up comes from a newer version. Update the box first.")
CANNOT_WRITE = N_("The box could not store the back-up. Its card may be full.")

LONGEST_LABEL = 1000  # bytes
LONGEST_FILE_NAME = 255  # bytes


class Refused(UserError):
    def __init__(self, reason: str) -> None:
        super().__init__(_(reason).format(n=contents.MOST_MEGABYTES) + " " + _("Nothing has changed."))


class Summary(NamedTuple):
    games: int  # finished ones
    decks: int

    @property
    def text(self) -> str:
        return ", ".join([ngettext("{n} game", "{n} games", self.games), ngettext("{n} deck", "{n} decks", self.decks)])


def prepare_restore(source: Path, data_dir: Path, present: BoxState, keep_seats: bool = False) -> Summary:
    """Leave a draft for `store.swapping`. `source` is a back-up, or a folder that a box has kept its save in."""
    draft = data_dir / DRAFT
    discard_draft(data_dir)
    try:
        (draft / NEW / DECKS).mkdir(parents=True)
        folder = source if source.is_dir() else _unpack(source, draft / "unpacked")
        summary = Summary(_rewrite_save(folder, draft / NEW, present, keep_seats), _copy_decks(folder, draft / NEW))
        shutil.rmtree(draft / "unpacked", ignore_errors=True)
        for written in (draft / NEW / DECKS, draft / NEW, draft):
            sync_folder(written)
    except BaseException as error:
        discard_draft(data_dir)
        if isinstance(error, OSError | sqlite3.Error):
            raise Refused(CANNOT_WRITE) from error
        raise
    return summary


def discard_draft(data_dir: Path) -> None:
    shutil.rmtree(data_dir / DRAFT, ignore_errors=True)


def _unpack(file: Path, folder: Path) -> Path:
    if file.stat().st_size > contents.MOST_BYTES:
        raise Refused(TOO_BIG)
    try:
        archive = ZipFile(file)
    except (BadZipFile, NotImplementedError, ValueError) as error:
        raise Refused(NOT_A_BACKUP) from error
    with archive:
        members = archive.infolist()
        if contents.LABEL not in archive.namelist():
            raise Refused(NOT_A_BACKUP)
        # A member never gives more bytes than its header says, so the sum is a true limit.
        if len(members) > contents.MOST_MEMBERS or sum(m.file_size for m in members) > contents.MOST_BYTES_UNPACKED:
            raise Refused(TOO_BIG)
        try:
            if not all(map(_can_be_read, members)):
                raise Refused(DAMAGED)
            with archive.open(contents.LABEL) as label:
                if json.loads(label.read(LONGEST_LABEL))["format"] > contents.FORMAT:
                    raise Refused(NEWER)
            # Opening a member compares its two headers, which shows up a damaged name that would be passed over.
            for member in members:
                archive.open(member).close()
            archive.extractall(folder, [FILE, *filter(_is_deck, archive.namelist())])
        except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, TypeError, LookupError) as error:
            raise Refused(DAMAGED) from error
    return folder


def _can_be_read(member: ZipInfo) -> bool:
    """A damaged comment length would hide the members after it, and no back-up has comments."""
    return member.compress_type in (ZIP_STORED, ZIP_DEFLATED) and member.header_offset >= 0 and not member.comment


def _is_deck(member_name: str) -> bool:
    name = PurePosixPath(member_name).name
    is_plain = PureWindowsPath(name).name == name and len(name.encode()) <= LONGEST_FILE_NAME
    return member_name == f"{DECKS}/{name}" and is_plain


def _rewrite_save(folder: Path, new: Path, present: BoxState, keep_seats: bool) -> int:
    """Write the main copy and the spare, and return the number of finished games."""
    # What a restore has replaced can always come back, as far as it is sound, even if it was an empty box.
    was_kept = folder.name.startswith(KEPT)
    try:
        with open_save(folder) as save:
            state = save.state or BoxState()
            if state.games_begun > contents.MOST_GAMES:
                raise Refused(TOO_BIG)
            save.check_everything()
            if not was_kept and (save.state is None or save.main.damage):
                raise Refused(DAMAGED if save.damaged else NOT_A_BACKUP)
            require_playable(state)
            state = with_seats_of(state, present) if keep_seats else contents.without_seats(state)
            if state.configured:  # Otherwise the box would take its configuration for edited, and apply that on top.
                state = replace(state, configured=present.configured)
            for name, page_size in PAGE_SIZES.items():
                write_new_file(new / name, page_size, 1, state, save.earlier_games(), save.seen())
            return state.all_records.games
    except NewerSaveError as error:
        raise Refused(NEWER) from error
    except (ValueError, LookupError) as error:
        raise Refused(DAMAGED) from error


def _copy_decks(folder: Path, new: Path) -> int:
    library = DeckLibrary(folder)
    for path in library.own_files():
        try:
            if not folder.name.startswith(KEPT):
                library.load(deck_name(path))
        except UserError as error:
            raise Refused(NEWER if isinstance(error, NewerFormatError) else DAMAGED) from error
        with path.open("rb") as deck, synced_file(new / DECKS / path.name) as copy:
            shutil.copyfileobj(deck, copy)
    return len(library.own_files())
