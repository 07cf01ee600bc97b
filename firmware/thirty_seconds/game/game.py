"""One game, frozen."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property

from thirty_seconds.game.names import TOPICS
from thirty_seconds.game.rules import RuleSet, Words
from thirty_seconds.game.setup import Setup


class Phase(Enum):
    HOME = "home"
    READY = "ready"
    ROLLED = "rolled"
    RUNNING = "running"
    PAUSED = "paused"
    STOP = "stop"  # the first seconds after time is up, which are saved as TALLY
    TALLY = "tally"
    FOUL = "foul"
    OVER = "over"


@dataclass(frozen=True)
class Item:
    """A word dealt in a turn."""

    text: str
    shown_at: float  # the seconds left when it appeared


@dataclass(frozen=True)
class Turn:
    describer: str
    phase: Phase = Phase.READY
    roll: int | None = None
    got: int = 0
    seconds: float = 0  # on the clock at the start
    left: float = 0  # while the clock stands
    deadline: float | None = None  # while it runs
    stop_until: float | None = None  # while the screen says only STOP
    late_got: bool = False  # one late GOT may still count
    full_in: float | None = None  # the seconds it took to get the whole card
    items: tuple[Item, ...] = ()
    showing: tuple[int, ...] = ()  # places in `items`, as the describer sees them
    guessed: tuple[int, ...] = ()  # places in `items`; the box's GOT for a card does not say which
    on_phone: bool = False
    foul_from: Phase = Phase.PAUSED
    observers: tuple[str, ...] = ()  # the other teams' players at START, who may be shown the items
    counted_down_from: int = 0  # the count before it was last lowered, step by step

    @property
    def begun(self) -> bool:
        """From now until it is agreed, the turn belongs to its describer."""
        return self.phase not in (Phase.READY, Phase.ROLLED)

    def seconds_left(self, now: float) -> float:
        return self.left if self.deadline is None else max(0.0, self.deadline - now)

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(self.items[place].text for place in self.showing)

    def without_deadlines(self, now: float) -> "Turn":
        """Without readings of the clock, which mean nothing after a restart."""
        if self.deadline is None and self.stop_until is None:
            return self
        phase = Phase.TALLY if self.phase is Phase.STOP else self.phase
        return replace(self, phase=phase, left=self.seconds_left(now), deadline=None, stop_until=None, late_got=False)


@dataclass(frozen=True)
class Standing:
    reach: int  # the position, but counted on past FINISH in case the real board turns out to be longer
    describer: str  # in the team's current or next turn
    total: int = 0
    turns: int = 0


@dataclass(frozen=True)
class Played:
    """An agreed turn."""

    team: int
    turn: Turn  # as it stood on `tally` or `foul`
    moved: int
    reach: int
    stood: tuple[int, ...] = ()  # every pawn's reach before the move

    @property
    def foul(self) -> bool:
        return self.turn.phase is Phase.FOUL

    @property
    def count(self) -> int:
        return 0 if self.foul else self.turn.got


@dataclass(frozen=True)
class Game:
    number: int  # counts up for the life of the box, and orders the history
    seed: int
    setup: Setup
    first: int
    standings: tuple[Standing, ...]
    starts: tuple[int, ...]
    turn: Turn
    topics: tuple[str, ...] = TOPICS  # on the board, where the set-up names none
    log: tuple[Played, ...] = ()
    # The board's length and the pawns' reaches before a correction ended the game, for undoing that correction.
    before_correction: tuple[int, tuple[int, ...]] | None = field(
        default=None, metadata={"stored_as": "before_verdict"}
    )
    words_dealt_before: int = 0  # by this box, ever; the dealer tells this game's words from older ones by it
    described: tuple[str, ...] = ()  # everyone who has begun a turn, even one that was restarted or undone

    @property
    def rule_set(self) -> RuleSet:
        return self.setup.rule_set

    @property
    def teams(self) -> range:
        return range(len(self.standings))

    @property
    def reaches(self) -> tuple[int, ...]:
        return tuple(standing.reach for standing in self.standings)

    @property
    def team(self) -> int:
        """Whose turn it is."""
        return (self.first + len(self.log)) % len(self.standings)

    @property
    def next_describer(self) -> str:
        return self.setup.leader.name if self.setup.leader else self.standings[self.team].describer

    @property
    def crossed(self) -> bool:
        return max(self.reaches) >= self.setup.finish

    @cached_property
    def over(self) -> bool:
        between_rounds = self.team == self.first and self.turn.phase is Phase.READY
        return self.crossed and (between_rounds or not self.rule_set.equal_turns)

    @cached_property
    def phase(self) -> Phase:
        return Phase.OVER if self.over else self.turn.phase

    @property
    def from_deck(self) -> bool:
        return self.setup.words is Words.DECK

    @property
    def replaces_items(self) -> bool:
        """Whether a guessed item makes way for a new one."""
        return self.from_deck and not self.rule_set.has_fixed_card

    @property
    def card_is_done(self) -> bool:
        return self.rule_set.is_whole_card(self.turn.got)

    @property
    def words_are_secret(self) -> bool:
        """True from the deal until no guess can count any more."""
        turn = self.turn
        # A foul can be withdrawn, so it is the phase before it that tells whether guessing may go on.
        phase = turn.foul_from if turn.phase is Phase.FOUL else turn.phase
        return bool(turn.items) and phase is not Phase.TALLY

    @property
    def full_clock(self) -> int:
        """The seconds that this turn's describer gets."""
        return self.setup.seconds + self.setup.player(self.turn.describer).extra_seconds

    @property
    def spaces(self) -> tuple[str, ...]:
        """The board's topics or colours, which repeat from START on."""
        return (self.setup.topics or self.topics) if self.rule_set.spaces_are_topics else self.setup.colours

    @property
    def space(self) -> str:
        """The card side or the topic of this turn."""
        return self.space_at(self.position(self.team))

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.over:
            return ()
        best = max(self.reaches)
        return tuple(team for team, reach in enumerate(self.reaches) if reach == best)

    @property
    def highest_count(self) -> int:
        """That the tally can be set to."""
        return max(self.rule_set.highest_count, self.turn.got, len(self.turn.guessed))

    @property
    def move(self) -> int:
        """The spaces that agreeing would move the pawn."""
        if self.turn.phase is Phase.FOUL:
            return -min(1, self.standings[self.team].reach)
        return self.rule_set.move(self.turn.got, self.turn.roll or 0)

    def team_name(self, team: int) -> str:
        return self.setup.teams[team].label

    def space_at(self, position: int) -> str:
        return self.spaces[position % len(self.spaces)]

    def on_board(self, reach: int) -> int:
        return min(reach, self.setup.finish) if self.rule_set.stops_on_finish else reach

    def position(self, team: int) -> int:
        return self.on_board(self.standings[team].reach)

    def describing_order(self, team: int) -> list[str]:
        """The team's players, starting with the one who describes now or next."""
        names = self.setup.teams[team].names
        index = names.index(self.standings[team].describer)
        return names[index:] + names[:index]

    def with_turn(self, turn: Turn) -> "Game":
        return replace(self, turn=turn)

    def with_reaches(self, reaches: Sequence[int]) -> "Game":
        pairs = zip(self.standings, reaches, strict=True)
        return replace(self, standings=tuple(replace(standing, reach=reach) for standing, reach in pairs))

    def with_standing(self, team: int, standing: Standing) -> "Game":
        return replace(self, standings=(*self.standings[:team], standing, *self.standings[team + 1 :]))
