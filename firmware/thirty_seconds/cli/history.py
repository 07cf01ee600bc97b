"""`thirty-seconds history`, which prints the finished games as text or as CSV."""

import csv
import io
import re
import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from thirty_seconds.game.box_state import BoxState
from thirty_seconds.game.names import key
from thirty_seconds.game.party.people import People
from thirty_seconds.game.play.game import Game
from thirty_seconds.game.records import results
from thirty_seconds.game.records.book import RecordBook, Side
from thirty_seconds.game.settings.rules import RULE_SETS
from thirty_seconds.language import ngettext
from thirty_seconds.presenters.summary import record_in_words
from thirty_seconds.store.opening import open_save

COLUMNS = ("game", "rules", "turn", "team", "describer", "roll", "got", "foul", "moved", "position", "won")
_MONTH = "(jan|feb|mar|maa|mrt|apr|may|mei|jun|jul|aug|sep|oct|okt|nov|dec)"
_MONTH += "(uar[iy]|ruar[iy]|ch|rt|il|[eiy]|ust|ustus|t|t?ember|ober)?"
_FORMULA = r"[=+\-@'＝＋－＠#]"
_NUMBER_OR_TIME = r"[\W\d]*\d[\W\d]*(e[+-]?\d+|[ap]m)?$"
_DATE = rf"{_MONTH}\W*\d[\W\d]*$|\d+\W*{_MONTH}[\W\d]*$"
# A spreadsheet, in English or in Dutch, does not leave a cell as text if it starts like this.
_NOT_TEXT = re.compile(f"{_FORMULA}|{_NUMBER_OR_TIME}|{_DATE}|(true|false|waar|onwaar)$", re.IGNORECASE)


def print_history(data_dir: Path, as_csv: bool) -> None:
    with open_save(data_dir) as save:
        state = save.state or BoxState()
        book = state.all_records
        text, printed = _csv(save.history()) if as_csv else _summary(save.history(with_turns=False), book, state.people)
        save.check_everything()
        warnings = save.warnings()
    if printed < book.games:
        warnings.append(f"{book.games - printed} of the {book.games} finished games could not be read.")
    if as_csv and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    sys.stdout.write(text)
    sys.stdout.flush()  # The warnings come last, where a long history cannot push them off the screen.
    for warning in warnings:
        print(warning, file=sys.stderr)


def _summary(games: Iterable[Game], book: RecordBook, people: People) -> tuple[str, int]:
    """The text, and the number of games in it."""
    lines = list(_game_lines(games))
    if not lines and not book.games:
        return "No game has been finished yet.\n", 0
    return "\n".join([*lines, *_record_lines(book, people), ""]), len(lines)


def _game_lines(games: Iterable[Game]) -> Iterator[str]:
    for number, game in enumerate(games, 1):
        names = [game.roster.label(team) for team in game.teams]
        places = ["out" if team in game.retired else game.position(team) for team in game.teams]
        standings = ", ".join(f"{names[team]} {places[team]}" for team in results.ranking(game))
        winners = " and ".join(names[team] for team in game.winners)
        rounds = ngettext("{n} round", "{n} rounds", game.standings[game.winners[0]].turns)
        yield f"{number:>4}. {game.rule_set.title}: {winners} won in {rounds} ({standings})"


def _record_lines(book: RecordBook, people: People) -> Iterator[str]:
    yield "\nRecords"
    for record in sorted(book.records, key=lambda record: record.rules.value):
        feat, figure, holder = record_in_words(record, people)
        yield f"  {RULE_SETS[record.rules].title}: {feat}: {figure}, by {holder}"
    yield "\nWins between the same teams"
    for rivalry in reversed(book.rivalries):
        score = " - ".join(_side_text(side, people) for side in rivalry.ranked)
        yield f"  {RULE_SETS[rivalry.rules].title}: {score}"


def _side_text(side: Side, people: People) -> str:
    names = sorted((holder.label(people) for holder in side.players), key=key)
    return f"{side.name} ({', '.join(names)}) {side.wins}"


def _csv(games: Iterable[Game]) -> tuple[str, int]:
    """The CSV, and the number of games in it."""
    text = io.StringIO(newline="")
    text.write("\ufeff")  # Without this mark, Excel garbles accents.
    sheet = csv.writer(text)
    sheet.writerow(COLUMNS)
    number = 0
    for number, game in enumerate(games, 1):
        sheet.writerows(_turn_rows(number, game))
    return text.getvalue(), number


def _turn_rows(number: int, game: Game) -> Iterator[tuple[object, ...]]:
    rules, winners = game.options.rules.value, game.winners
    teams = [_as_text(team.name) for team in game.roster.line_up.teams]
    names = {player: _as_text(person.name) for player, person in game.roster.people.items()}
    for turn, played in enumerate(game.log, 1):
        team, position = played.team, game.on_board(played.reach)
        moved = position - game.on_board(played.stood[team])
        outcome = (played.turn.roll, played.count, int(played.foul), moved, position, int(team in winners))
        yield number, rules, turn, teams[team], names[played.turn.describer], *outcome


@lru_cache
def _as_text(name: str) -> str:
    """Keep a name as text in a spreadsheet, by putting an apostrophe before anything that would be interpreted."""
    guarded = f"'{name}" if _NOT_TEXT.match(name) else name
    # Where the list separator is a semicolon, a spreadsheet starts a new cell after one.
    return re.sub(r"(?<=;)(?=\s*[=+\-@\"])", "'", guarded)
