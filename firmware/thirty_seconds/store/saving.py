"""Keeping the save and its spare. The game's thread only queues changes, and whichever thread calls `work` writes."""

import logging
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path
from threading import Lock

from thirty_seconds.errors import UserError
from thirty_seconds.game.box_state import BoxState
from thirty_seconds.game.play.game import Game
from thirty_seconds.store.layout import FILE, FORMAT, PAGE_SIZES, SPARE, write_counter
from thirty_seconds.store.lock import DataDirLock
from thirty_seconds.store.opening import open_save
from thirty_seconds.store.reading import Save
from thirty_seconds.store.set_aside import files_of, set_aside
from thirty_seconds.store.snapshot import BAD_DATA, Snapshot, is_card_error
from thirty_seconds.store.swapping import RESTORE, finish_swaps
from thirty_seconds.store.upgrading import ShowProgress, show_nothing, upgrade
from thirty_seconds.store.writing import Writer, write_new_file

RETRY_SECONDS = 2.0
WRITE_ERRORS = (OSError, UserError, *BAD_DATA)

log = logging.getLogger(__name__)


class Loss(Enum):
    """What damage has cost the players."""

    NOTHING = auto()
    TURN = auto()  # The game is back at the start of the turn that was under way.
    MORE = auto()  # Neither copy had all of the games and settings.


@dataclass(eq=False)
class _Copy:
    """The main copy or the spare, with the changes that it has yet to be given."""

    path: Path
    state: BoxState | None
    save_number: int
    needs_repair: bool
    synced: bool
    games: dict[int, Game] = field(default_factory=dict)
    seen: dict[str, int] = field(default_factory=dict)
    writer: Writer | None = None

    def write(self, save_number: int, state: BoxState) -> None:
        self.writer = self.writer or Writer.open(self.path, self.synced)
        # The game that was the latest is included, because it has to be deleted if it was abandoned.
        previous = {self.state.last.number: self.state.last} if self.state and self.state.last else {}
        self.writer.write(save_number, state, (previous | self.games).values(), self.seen)
        self.state, self.save_number, self.games, self.seen = state, save_number, {}, {}

    def close(self) -> None:
        writer, self.writer = self.writer, None
        if writer:
            writer.database.close()


class Store:
    def __init__(self, lock: DataDirLock, synced: bool = True, show_upgrade: ShowProgress = show_nothing) -> None:
        self.failing = False
        self.found_damage: Loss | None = None  # set until the players have been told
        self._lock, self._folder, self._synced = lock, lock.folder, synced
        self._pending, self._writing, self._moving_files = Lock(), Lock(), Lock()
        self._checking = Lock()
        self._is_swapping = False  # If a swap fails halfway, nothing is written until the next start has finished it.
        self._reported: set[Path] = set()
        with suppress(*WRITE_ERRORS):  # A full or read-only card must not stop play. `_repair` tries again.
            self._upgrade(show_upgrade)
        self._open()

    def _upgrade(self, show_progress: ShowProgress = show_nothing) -> None:
        with self._moving_files:
            old = upgrade(self._lock, show_progress)
        if old:
            self._report(old, at_start=True)
            self._reported = set()

    def _open(self) -> None:
        finish_swaps(self._folder)
        self._state: BoxState | None = None
        self._games: dict[int, Game] = {}  # so that a game which ends during a stall still reaches the history
        self._seen: dict[str, int] = {}
        self._seen_for_spare: dict[str, int] = {}
        self._reported = set()
        self._spare_failed_at: BoxState | None = None
        with open_save(self._folder) as save:
            self.saved, self._save_number = save.state, save.save_number
            save.main.check_header()
            save.spare.check_header()
            self._main, self._spare = self._copy_of(FILE, save.main), self._copy_of(SPARE, save.spare)
            self._report(save, at_start=True)
        if self.saved and (self._main.needs_repair or self._spare_is_due(self.saved)):
            self.save(self.saved)

    def _copy_of(self, name: str, found: Snapshot) -> _Copy:
        needs_repair = bool(found.damage) or found.state is None or found.version < FORMAT
        return _Copy(self._folder / name, found.state, found.save_number, needs_repair, self._synced)

    def restore(self) -> None:
        """Save what is pending, and switch to the files that `backup.checking` has prepared.

        The call waits for storage.
        """
        with self._checking, self._writing:
            self._write_pending()
            self._main.close()
            self._spare.close()
            with self._moving_files:
                RESTORE.begin(self._folder)
                self._is_swapping = self.failing = True
                self._open()
                self._is_swapping = self.failing = False

    def take_damage_report(self) -> Loss | None:
        loss = self.found_damage
        if loss:
            self.found_damage = None
        return loss

    def save(self, state: BoxState) -> None:
        with self._pending:
            self._state = state
            if state.last:
                self._games[state.last.number] = state.last

    def mark_seen(self, word: str, dealt: int) -> None:
        """The word is saved with the next state."""
        with self._pending:
            self._seen[word] = dealt

    def seen(self) -> dict[str, int]:
        try:
            with self._moving_files, open_save(self._folder) as save:
                return save.seen()
        except UserError as error:
            log.warning("Words may come again. %s", error)
            return {}

    def check(self) -> None:
        """Read all of both copies, which takes longer as the history grows. The next `work` repairs what is wrong."""
        if self._main.needs_repair:  # A repair makes the same check.
            return
        with self._checking, suppress(UserError), open_save(self._folder) as save:
            self._find_copies_to_repair(save)
            # After a power cut in mid-turn, the spare lacks the words of that turn.
            spare_words, _is_right = save.spare.seen()
            self._seen_for_spare = dict(save.seen().items() - spare_words.items())

    def work(self) -> float | None:
        """Write what is pending, and repair if need be. Returns the seconds until another try, if one is needed."""
        with self._writing:
            return self._write_pending()

    def _write_pending(self) -> float | None:
        if self._is_swapping:
            return None
        with self._pending:
            pending = self._state
            for_spare, self._seen_for_spare = self._seen_for_spare, {}
            self._spare.seen = for_spare | self._spare.seen
            for copy in (self._main, self._spare):
                copy.games |= self._games
                copy.seen |= self._seen
            self._games, self._seen = {}, {}
        needs_repair = self._main.needs_repair or self._spare.needs_repair
        state = pending or (self.saved if needs_repair else None)
        if state is None:
            return None
        try:
            self._write(state)
        except WRITE_ERRORS as error:
            if not self.failing:
                log.error("The game is not being saved in %s: %s", self._folder, error)
            self.failing = True
            return RETRY_SECONDS
        if self.failing:
            log.info("The game is being saved again.")
        self.saved, self.failing = state, False
        with self._pending:
            if self._state is pending:
                self._state = None
        return None

    def close(self) -> None:
        """Close the files. Whatever is still pending stays unwritten, as it would after a power cut."""
        if self._writing.acquire(blocking=False):  # A card that has hung must not keep the box from stopping.
            self._main.close()
            self._spare.close()
            self._writing.release()

    def _write(self, state: BoxState) -> None:
        self._lock.take()
        self._write_copy(self._main, state)
        if self._spare_is_due(state):
            try:
                self._write_copy(self._spare, state)
                self._spare_failed_at = None
            except WRITE_ERRORS as error:  # The game itself is saved, and the spare is tried again after the turn.
                self._spare_failed_at = state
                log.warning("The spare copy is not up to date: %s", error)
        write_counter(self._folder, self._main.save_number, self._spare.save_number)

    def _spare_is_due(self, state: BoxState) -> bool:
        """Whether to write the spare. It gets every change except those within a turn, which are nearly all writes."""
        old = self._spare_failed_at or self._spare.state
        if old is None or (self._spare.needs_repair and not self._spare_failed_at):
            return True
        party = state.party
        if party.last and old.last and party.last.over == old.last.over:
            party = replace(party, last=party.last.with_turn(old.last.turn))
        return replace(state, party=party, scene_id=old.scene_id) != old

    def _write_copy(self, copy: _Copy, state: BoxState) -> None:
        """Write one copy. After an error that points to damage, repair the copy and try once more."""
        while True:
            repairing = copy.needs_repair
            try:
                if repairing:
                    self._repair(copy)
                if copy is self._main:
                    self._save_number += 1
                copy.write(self._save_number, state)
                return
            except WRITE_ERRORS as error:
                # A write that failed at its sync may have reached the card, so the next one starts from scratch.
                copy.close()
                if repairing or is_card_error(error):
                    raise
                copy.needs_repair = True

    def _repair(self, copy: _Copy) -> None:
        """Make the file anew from all that is sound in both copies, unless a full check finds nothing wrong."""
        copy.close()
        self._upgrade()
        draft = self._folder / f"{FILE}-draft"
        with open_save(self._folder) as save:
            old = save.main if copy is self._main else save.spare
            old.check_header()
            if copy not in self._find_copies_to_repair(save):
                copy.state, copy.needs_repair = old.state, False
                return
            recovered, page_size = save.state or BoxState(), PAGE_SIZES[copy.path.name]
            write_new_file(draft, page_size, self._save_number, recovered, save.earlier_games(), save.seen())
        with self._moving_files:
            if old.damage:
                folder = set_aside(copy.path, f"{copy.path.name} was damaged ({old.damage}), and was made anew.")
                log.error("The damaged file is kept in %s.", folder)
            for path in files_of(copy.path):
                path.unlink(missing_ok=True)
            draft.rename(copy.path)
        self._reported.discard(copy.path)
        copy.state, copy.needs_repair = recovered, False

    def _find_copies_to_repair(self, save: Save) -> list[_Copy]:
        spare_is_complete = save.check_everything()
        self._report(save)
        main_is_whole = save.main.state and not save.main.damage
        spare_is_whole = save.spare.state and not save.spare.damage and spare_is_complete
        copies = [copy for copy, whole in ((self._main, main_is_whole), (self._spare, spare_is_whole)) if not whole]
        for copy in copies:
            copy.needs_repair = True
        return copies

    def _report(self, save: Save, at_start: bool = False) -> None:
        """Tell the log and the players of each damaged copy, once."""
        for copy in save.damaged:
            if copy.path not in self._reported:
                log.error("%s is damaged: %s", copy.path, copy.damage)
                self._reported.add(copy.path)
                if not any(each.state and not each.damage for each in save.copies):
                    self.found_damage = Loss.MORE
                elif at_start and save.is_behind:
                    self.found_damage = Loss.TURN
                elif not self.found_damage:
                    self.found_damage = Loss.NOTHING
