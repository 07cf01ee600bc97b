"""Reading one copy of the save and checking it. Nothing here writes, so all of it is safe while the box runs."""

import errno
import json
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, cast

from thirty_seconds.codec import decode, encode, from_json, without_defaults
from thirty_seconds.game.box_state import BoxState
from thirty_seconds.game.party.party import Party
from thirty_seconds.game.play.game import Game, Turn
from thirty_seconds.store import layout
from thirty_seconds.store.layout import CHECKSUMS_TABLE, FORMAT, LAST_PART, PARTS, PARTY_PREFIX, Check, checksum, log_of
from thirty_seconds.store.soundness import made_playable, require_playable, require_sound

MEMORY = Path("/dev/shm")
BAD_DATA = (sqlite3.Error, ValueError, TypeError, LookupError, AttributeError)
# SQLite gives these errors when the card or the permissions are at fault, and not the contents of the file.
CARD_ERRORS = tuple(f"SQLITE_{name}" for name in ("IOERR", "FULL", "CANTOPEN", "NOMEM", "READONLY", "BUSY", "PERM"))

_to_text = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def is_card_error(error: Exception) -> bool:
    return isinstance(error, OSError) or getattr(error, "sqlite_errorname", "").startswith(CARD_ERRORS)


def game_row(game: Game) -> tuple[int, int, str]:
    return game.number, int(game.over), encode(replace(game, log=()))


def turn_row(game: Game, number: int) -> tuple[int, int, str]:
    return game.number, number, _turn_text(json.loads(encode(game.log[number])))


def _turn_text(played: dict[str, Any]) -> str:
    """The turns are nearly all of a long history, and most of a turn's fields hold their default."""
    return _to_text(played | {"turn": without_defaults(Turn, played["turn"])})


class GameRows(NamedTuple):
    """One game as it is stored: a row of `games`, and its rows of `turns`."""

    number: int
    game: tuple[int, int, str]
    turns: list[tuple[int, int, str]]

    @property
    def is_finished(self) -> bool:
        return bool(self.game[1])

    def checksum(self) -> int:
        return checksum([self.game, *self.turns])

    def decoded(self) -> Game:
        return cast(Game, from_json(Game, self._with_log()))

    def parsed(self) -> dict[str, Any]:
        return self._with_log() | {"finished": self.is_finished}

    def _with_log(self) -> dict[str, Any]:
        log = json.loads(f"[{','.join(text for _game, _number, text in self.turns)}]")
        return dict(json.loads(self.game[2]), log=log)

    def migrated(self, old_format: int) -> "GameRows":
        from thirty_seconds.store.migrations import migrated_game  # A box needs this for only one start.

        game = migrated_game(self.parsed(), old_format)
        turns = [(self.number, number, _turn_text(played)) for number, played in enumerate(game["log"])]
        return GameRows(self.number, (*self.game[:2], _to_text(game | {"log": []})), turns)


class Snapshot:
    """One database file as it was when opened, in today's format whichever it has.

    Its methods note damage in `damage` and return what is still sound.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.damage = ""  # the first thing found wrong
        self.card_error: OSError | None = None
        self.version = FORMAT
        self.has_checksums = True  # Version 0.1 wrote none, so its files are only checked for consistency.
        self.state: BoxState | None = None
        self.save_number = 0
        self._seen_checksum: int | None = None
        self._sound_games: set[int] = set()  # those that have been read, which need no second check
        self._database: sqlite3.Connection | None = None
        self._cleanup = ExitStack()
        try:
            self._open_with_care()
        except OSError as error:
            self.card_error = error
            self.note_damage(error.strerror)
        except BAD_DATA as error:
            self.note_damage(error)

    def close(self) -> None:
        self._database = None
        self._cleanup.close()

    def disregard(self) -> None:
        """Treat the file as missing."""
        self.close()
        self._sound_games.clear()
        self.state, self.save_number, self.damage, self._seen_checksum = None, 0, "", None

    def note_damage(self, reason: object) -> None:
        self.damage = self.damage or str(reason)

    def finished_game(self, number: int) -> GameRows | None:
        with self._noting_damage():
            finished = self._finished_rows(number)
            found = [(finished.checksum(),)] if finished else []
            if self.has_checksums and found != self._select("SELECT checksum FROM checksums WHERE game = ?", number):
                raise ValueError(f"game {number} does not match its checksum")
            if finished and self.version < FORMAT:
                finished = finished.migrated(self.version)
            if finished and not self.has_checksums:
                require_sound(finished.decoded())
            if finished:
                self._sound_games.add(number)
            return finished
        return None

    def seen(self) -> tuple[dict[str, int], bool]:
        """The words seen, and whether they are known to be right."""
        words = {}
        with self._noting_damage():
            rows = self._select("SELECT word, dealt FROM seen")
            words = {word: dealt for word, dealt in rows if isinstance(word, str) and isinstance(dealt, int)}
            if self._seen_checksum not in (None, checksum(rows)):
                raise ValueError("the words seen do not match their checksum")
            return words, True
        return words, False

    def check_header(self) -> None:
        """Check the "write version" in the header. If it is bad, SQLite reads the file but never writes to it again.

        Closing a file drops the process's locks on it, so do not call this while a `Writer` has the file open.
        """
        with suppress(OSError), self.path.open("rb") as file:
            write_version = file.read(19)[18:]
            if write_version > b"\x02":
                self.note_damage("its header is wrong")

    def check_everything(self) -> set[int]:
        """Read the whole file, and return the numbers of the finished games that are sound."""
        with self._noting_damage():
            if self._database and self._select("PRAGMA integrity_check(1)") != [("ok",)]:
                raise ValueError("SQLite's integrity check fails")
        self.seen()
        numbers = range(1, self._highest_game() + 1)
        return {number for number in numbers if number in self._sound_games or self.finished_game(number)}

    def salvaged_state(self) -> BoxState | None:
        """The last resort when no copy has a sound state: the parts that can be read, and defaults for the rest."""
        texts, latest = {}, None
        with suppress(*BAD_DATA):
            for name, text in self._select("SELECT name, json FROM parts WHERE name != ?", layout.CHECK_PART):
                with suppress(*BAD_DATA):
                    if name != LAST_PART:
                        self._state_from({name: text}, None)
                        texts[name] = text
                    elif rows := self._latest_rows(text):
                        require_sound(cast(Game, self._state_from({}, rows).last))
                        latest = rows
        state = self._state_from(texts, latest)
        games_begun = max(state.games_begun, self._highest_game())
        if not texts and not games_begun:
            return None
        return made_playable(replace(state, games_begun=games_begun))

    def _open_with_care(self) -> None:
        """Open the file, or else a copy in memory.

        A full, read-only or failing card can make a sound file look damaged.
        """
        try:
            self._open(self.path)
        except sqlite3.Error:
            self.close()
            try:
                self._open(self._copy_to_memory())
            except sqlite3.Error as error:
                if is_card_error(error):
                    raise OSError(errno.EIO, str(error)) from error
                raise

    def _copy_to_memory(self) -> Path:
        # Only a failing card needs these modules, and loading them would make every start about 1% slower.
        from shutil import copyfile
        from tempfile import TemporaryDirectory

        folder = Path(self._cleanup.enter_context(TemporaryDirectory(dir=MEMORY if MEMORY.is_dir() else None)))
        for path in (self.path, log_of(self.path)):
            with suppress(FileNotFoundError):
                copyfile(path, folder / path.name)
        return folder / self.path.name

    def _open(self, path: Path) -> None:
        # SQLite deletes the log of an empty database, so an empty one is never opened.
        if size_of(path):
            # An ordinary connection would rewrite the file on closing. Without a log to follow, `immutable` also
            # keeps SQLite from making one, which it could not do on a full or read-only card.
            mode = "mode=ro" if log_of(path).exists() else "immutable=1"
            database = sqlite3.connect(f"{path.absolute().as_uri()}?{mode}", uri=True, isolation_level=None)
            self._database = self._cleanup.enter_context(closing(database))
            database.execute("BEGIN")
            (self.version,) = database.execute("PRAGMA user_version").fetchone()
        schema = {sql for (sql,) in self._select("SELECT sql FROM sqlite_master WHERE name NOT LIKE 'sqlite_%'")}
        if schema or self.version > FORMAT:
            self._read_state(schema)
        else:
            self.close()
            if size_of(log_of(path)):
                raise ValueError("it is empty, but its log is not")

    def _read_state(self, schema: set[str]) -> None:
        self.has_checksums = self.version != 1 or CHECKSUMS_TABLE in schema
        tables = {table for table in layout.TABLES if self.has_checksums or table != CHECKSUMS_TABLE}
        if not 1 <= self.version <= FORMAT or schema != tables:
            raise ValueError(f"its tables are not those of format {FORMAT}")
        texts = dict(self._select("SELECT name, json FROM parts"))
        if self.has_checksums:
            self._read_checked_state(texts)
        elif texts:  # Version 0.1 made the tables at its first start, and may never have saved in them.
            state = self._state_from(texts, self._latest_rows(texts[LAST_PART]))
            require_playable(state)
            self.state = state

    def _read_checked_state(self, texts: dict[str, str]) -> None:
        check = decode(Check, texts.pop(layout.CHECK_PART))
        self._seen_checksum = check.seen
        rows = self._latest_rows(texts[LAST_PART])
        if checksum([(check.save_number,), *texts.items()]) + (rows.checksum() if rows else 0) != check.state:
            raise ValueError("the game and settings do not match their checksum")
        self.state, self.save_number = self._state_from(texts, rows), check.save_number

    def _state_from(self, texts: dict[str, str], latest: GameRows | None) -> BoxState:
        texts = {name: text for name, text in texts.items() if name != LAST_PART}
        if self.version < FORMAT:
            from thirty_seconds.store.migrations import migrated_state  # A box needs this for only one start.

            stored = {name: json.loads(text) for name, text in texts.items()} | {LAST_PART: latest and latest.parsed()}
            return cast(BoxState, from_json(BoxState, migrated_state(stored, self.version)))
        parts = {name: decode(PARTS[name], text) for name, text in texts.items()}
        of_party = {name.removeprefix(PARTY_PREFIX): parts.pop(name) for name in texts if name.startswith(PARTY_PREFIX)}
        return BoxState(party=Party(last=latest.decoded() if latest else None, **of_party), **parts)

    def _latest_rows(self, last_part: str) -> GameRows | None:
        number = decode(int | None, last_part)
        rows = self._game_rows(number)
        if number is not None and rows is None:
            raise ValueError(f"game {number} is missing")
        return rows

    def _finished_rows(self, number: int) -> GameRows | None:
        rows = self._game_rows(number)
        return rows if rows and rows.is_finished else None

    def _game_rows(self, number: int | None) -> GameRows | None:
        games = self._select("SELECT * FROM games WHERE number = ?", number)
        turns = self._select("SELECT * FROM turns WHERE game = ? ORDER BY number", number)
        return GameRows(number, games[0], turns) if number is not None and games else None

    def _highest_game(self) -> int:
        if self.state:
            return self.state.games_begun
        with self._noting_damage():  # The limit keeps a damaged number from making the search for games endless.
            for (highest,) in self._select("SELECT max(number) FROM games WHERE number < 1000000"):
                return highest or 0
        return 0

    def _select(self, query: str, *values: object) -> list[Any]:
        return self._database.execute(query, values).fetchall() if self._database else []

    @contextmanager
    def _noting_damage(self) -> Iterator[None]:
        try:
            yield
        except BAD_DATA as error:
            self.note_damage(error)


def size_of(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
