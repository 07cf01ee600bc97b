"""All-time records, and the score between teams that have met before."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from thirty_seconds.game import results
from thirty_seconds.game.game import Game
from thirty_seconds.game.names import key
from thirty_seconds.game.rules import Rules
from thirty_seconds.game.setup import Setup

MOST_RIVALRIES = 200  # Only the latest are kept, so that a long history does not slow the start.
TURNS_FOR_AN_AVERAGE = 3


class RecordKind(Enum):
    BEST_TURN = "best turn"
    FASTEST_CARD = "fastest card"
    PERFECT_CARDS = "perfect cards"
    BEST_AVERAGE = "best average"
    QUICKEST_WIN = "quickest win"


@dataclass(frozen=True)
class Record:
    rules: Rules
    feat: RecordKind
    value: float
    holder: str
    spaces: int = 0  # A quick win is only compared with others over the same distance.

    @property
    def event(self) -> tuple[Rules, RecordKind, int]:
        return self.rules, self.feat, self.spaces

    def beats(self, other: "Record") -> bool:
        lower_is_better = self.feat in (RecordKind.FASTEST_CARD, RecordKind.QUICKEST_WIN)
        return self.value < other.value if lower_is_better else self.value > other.value


LineUp = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Rivalry:
    rules: Rules
    line_up: LineUp
    names: tuple[str, ...]  # of the teams when they last met, in the line-up's order
    wins: tuple[int, ...]

    def is_between(self, rules: Rules, line_up: LineUp) -> bool:
        return self.rules is rules and key(repr(self.line_up)) == key(repr(line_up))


def _line_up(setup: Setup) -> tuple[LineUp, list[int]]:
    """Teams are the same when their players are, whatever their pawns and order. Also says which team is which."""
    players = [tuple(sorted(team.names, key=key)) for team in setup.teams]
    order = sorted(range(len(players)), key=lambda team: key(players[team][0]))
    return tuple(players[team] for team in order), order


@dataclass(frozen=True)
class RecordBook:
    games: int = 0
    records: tuple[Record, ...] = ()
    rivalries: tuple[Rivalry, ...] = ()

    def broken_by(self, game: Game) -> list[Record]:
        """The records that this game beat. The first result of its kind beats nothing, so it is left out."""
        held = {record.event: record for record in self.records}
        return [feat for feat in _candidate_records(game) if feat.event in held and feat.beats(held[feat.event])]

    def wins(self, setup: Setup) -> list[int]:
        """How often each of these teams has won against the others."""
        line_up, order = _line_up(setup)
        rivalry = next((r for r in self.rivalries if r.is_between(setup.rules, line_up)), None)
        return [rivalry.wins[order.index(team)] if rivalry else 0 for team in range(len(order))]

    def with_game(self, game: Game) -> "RecordBook":
        held = {record.event: record for record in self.records}
        for feat in _candidate_records(game):
            if feat.event not in held or feat.beats(held[feat.event]):
                held[feat.event] = feat
        setup, wins, winners = game.setup, self.wins(game.setup), game.winners
        line_up, order = _line_up(setup)
        names = tuple(setup.teams[team].name for team in order)
        rivalry = Rivalry(setup.rules, line_up, names, tuple(wins[team] + (team in winners) for team in order))
        others = (r for r in self.rivalries if not r.is_between(setup.rules, line_up))
        return RecordBook(self.games + 1, tuple(held.values()), (*others, rivalry)[-MOST_RIVALRIES:])


def _candidate_records(game: Game) -> Iterator[Record]:
    rules, names = game.setup.rules, [team.name for team in game.setup.teams]
    if best := results.best_turn(game):
        yield Record(rules, RecordKind.BEST_TURN, best.count, best.turn.describer)
        if seconds := results.perfect_in(game, best):
            yield Record(rules, RecordKind.FASTEST_CARD, round(seconds, 1), best.turn.describer)
    perfect = results.perfect_cards(game)
    if most := max(perfect):
        yield Record(rules, RecordKind.PERFECT_CARDS, most, names[perfect.index(most)])
    averages = [round(s.total / s.turns, 1) if s.turns >= TURNS_FOR_AN_AVERAGE else 0 for s in game.standings]
    if average := max(averages):
        yield Record(rules, RecordKind.BEST_AVERAGE, average, names[averages.index(average)])
    winner = game.winners[0]
    spaces = game.setup.finish - game.starts[winner]
    moved_in_play = sum(played.moved for played in game.log if played.team == winner)
    if moved_in_play >= spaces:  # A win that needed a pawn moved by hand is no record.
        yield Record(rules, RecordKind.QUICKEST_WIN, game.standings[winner].turns, names[winner], spaces)
