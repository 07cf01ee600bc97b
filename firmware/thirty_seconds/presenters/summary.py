"""The results of a game in words, as the panel and the phones both show them."""

from collections.abc import Sequence
from typing import NamedTuple

from thirty_seconds.game import results
from thirty_seconds.game.game import Game, Played
from thirty_seconds.game.names import player_label, space_label
from thirty_seconds.game.records import Record, RecordBook, RecordKind
from thirty_seconds.language import _, ngettext

LUCK_MARGIN = 0.2  # how far from the die's own average a team's rolls must be to be called lucky or unlucky


class Award(NamedTuple):
    heading: str
    holder: str
    figure: str


class Row(NamedTuple):
    team: int
    name: str
    figure: str


class Listing(NamedTuple):
    heading: str
    rows: list[Row]


def summary(game: Game, book: RecordBook) -> list[Award | Listing]:
    """`book` includes this game."""

    def listing(heading: str, figures: Sequence[str], numbered: bool = False) -> Listing:
        names = [team.label for team in game.setup.teams]
        if numbered:
            names = [f"{results.place(game, team)}. {names[team]}" for team in game.teams]
        return Listing(heading, [Row(team, names[team], figures[team]) for team in results.ranking(game)])

    positions = [game.position(team) for team in game.teams]
    distances = [distance_to_finish(game.setup.finish - position) for position in positions]
    standings = distances if game.rule_set.stops_on_finish else [str(position) for position in positions]
    parts: list[Award | Listing] = [listing(_("Standings"), standings, numbered=True)]
    best = results.best_describers(game)
    if best and not game.setup.leader:  # A leader is the only one who describes.
        average = _("{n} words a turn").format(n=decimal(best.average))
        parts.append(Award(_("Best describer"), ", ".join(map(player_label, best.names)), average))
    if played := results.best_turn(game):
        parts.append(Award(_("Best turn"), player_label(played.turn.describer), _turn_text(game, played)))
    if game.rule_set.has_fixed_card:
        parts.append(listing(_("Perfect cards"), [str(count) for count in results.perfect_cards(game)]))
    if game.setup.has_die:
        parts.append(listing(_("Average roll"), [_luck_text(game, roll) for roll in results.average_rolls(game)]))
    wins = book.wins(game.setup)
    if sum(wins) > len(game.winners):  # These teams have met before.
        parts.append(listing(_("All-time score"), [ngettext("{n} win", "{n} wins", count) for count in wins]))
    return parts


def record_in_words(record: Record) -> tuple[str, str, str]:
    """The feat, the figure and the holder."""
    whole, exact = int(record.value), decimal(record.value)
    rounds = ngettext("{n} round", "{n} rounds", whole)
    feat, figure = {
        RecordKind.BEST_TURN: (_("Best turn"), ngettext("{n} word", "{n} words", whole)),
        RecordKind.FASTEST_CARD: (_("Fastest card"), _("{n} seconds").format(n=exact)),
        RecordKind.PERFECT_CARDS: (_("Most perfect cards"), ngettext("{n} card", "{n} cards", whole)),
        RecordKind.BEST_AVERAGE: (_("Best average"), _("{n} words a turn").format(n=exact)),
        RecordKind.QUICKEST_WIN: (_("Quickest {n} spaces").format(n=record.spaces), rounds),
    }[record.feat]
    held_by_a_player = record.feat in (RecordKind.BEST_TURN, RecordKind.FASTEST_CARD)
    return feat, figure, player_label(record.holder) if held_by_a_player else space_label(record.holder)


def decimal(number: float) -> str:
    whole, tenths = f"{number:.1f}".split(".")
    return _("{whole}.{tenths}").format(whole=whole, tenths=tenths)


def distance_to_finish(to_go: int) -> str:
    return _("{n} to go").format(n=to_go) if to_go else _("FINISH")


def _turn_text(game: Game, played: Played) -> str:
    words, seconds = ngettext("{n} word", "{n} words", played.count), results.perfect_in(game, played)
    return _("{words} in {n} s").format(words=words, n=decimal(seconds)) if seconds else words


def _luck_text(game: Game, roll: float | None) -> str:
    if roll is None:
        return "-"
    above = roll - sum(game.setup.die) / len(game.setup.die)
    verdict = _("fair")
    if abs(above) > LUCK_MARGIN:
        verdict = _("unlucky") if above > 0 else _("lucky")
    return f"{verdict}, {decimal(roll)}"
