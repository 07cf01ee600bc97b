"""One game, frozen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property

from thirty_seconds.game.names import TOPICS
from thirty_seconds.game.party.line_up import Roster
from thirty_seconds.game.party.people import NOBODY, NewId
from thirty_seconds.game.settings.rules import RuleSet, Words
from thirty_seconds.game.settings.setup import Board, GameOptions

EPSILON = 1e-6  # Sums of seconds are not exact.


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
    team: int
    phase: Phase = Phase.READY
    # The next three fields are set when the turn begins, and no later change of the teams affects them.
    describer: int = NOBODY
    teams: tuple[tuple[int, ...], ...] = ()  # the players of every team
    had_phone: bool = False  # The describer's phone was there.
    id: int = 0  # Each START gives a new one, so a tap cannot land in a turn that is being played again.
    roll: int | None = None
    got: int = 0
    got_on_box: int = 0  # how many of those were pressed on the box
    got_late: int = 0  # and how many were taps that a phone had kept while it was away
    corrected: bool = False  # The table has changed the count by hand, even if it has changed it back since.
    agreed: bool = False  # stays true if the turn is undone
    taps: tuple[str, ...] = ()  # the ids of the describer's taps that have arrived, so that none counts twice
    seconds: float = 0  # the seconds on the clock at the start
    left: float = 0  # the seconds left, while the clock is stopped
    left_at_press: float = 0  # the seconds left at the latest press or tap
    deadline: float | None = None  # when time is up, while the clock runs
    stop_until: float | None = None  # when the screen stops showing only STOP
    late_got: bool = False  # one late GOT may still count
    full_in: float | None = None  # the seconds it took to get the whole card
    items: tuple[Item, ...] = ()
    showing: tuple[int, ...] = ()  # places in `items`, as the describer sees them
    guessed: tuple[int, ...] = ()  # places in `items`; the box's GOT for a card does not say which
    is_mix: bool = False  # A word from another topic has been dealt, so the topic is no longer shown.
    on_phone: bool = False
    large_print: bool = False  # The panel shows the card one word at a time.
    turned_to: int = 0  # in large print, the place in `items` from which the next word is looked for
    foul_from: Phase = Phase.PAUSED

    @property
    def begun(self) -> bool:
        """Whether the turn is past its roll. From then until it is agreed, the turn belongs to its describer."""
        return self.phase not in (Phase.READY, Phase.ROLLED)

    @property
    def count_is_settled(self) -> bool:
        """Whether the table has corrected or agreed the count, after which no late tap may change it."""
        return self.agreed or self.corrected

    @property
    def guessers(self) -> tuple[int, ...]:
        return tuple(player for player in self.teams[self.team] if player != self.describer)

    @property
    def observers(self) -> tuple[int, ...]:
        """The other teams' players, who may be shown the items."""
        return tuple(player for team, players in enumerate(self.teams) if team != self.team for player in players)

    @property
    def is_led(self) -> bool:
        """Whether the describer was the leader of the three-player game."""
        return self.describer not in self.teams[self.team]

    @property
    def credited(self) -> int:
        """Who gets the credit. The leader describes for both sides, so then the guesser does."""
        return self.guessers[0] if self.is_led and self.guessers else self.describer

    def with_ids(self, new_id: NewId) -> "Turn":
        teams = tuple(tuple(map(new_id, players)) for players in self.teams)
        return replace(self, describer=new_id(self.describer), teams=teams)

    @property
    def ticked(self) -> tuple[int, ...]:
        """The items that are known to have been got. Once the table has taken one off the count, none is."""
        return self.guessed if self.got >= len(self.guessed) else ()

    @property
    def shows_one_word(self) -> bool:
        return self.large_print and not self.on_phone

    @property
    def word_on_show(self) -> int | None:
        """In large print, the place of the word that the panel shows. None once all are got."""
        to_guess = [place for place in self.showing if place not in self.guessed]
        return min(to_guess, key=lambda place: (place - self.turned_to) % len(self.items), default=None)

    def seconds_left(self, now: float) -> float:
        return self.left if self.deadline is None else max(0.0, self.deadline - now)

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(self.items[place].text for place in self.showing)

    def without_deadlines(self, now: float) -> "Turn":
        """The turn without its clock readings, which mean nothing after a restart."""
        if self.deadline is None and self.stop_until is None:
            return self
        phase = Phase.TALLY if self.phase is Phase.STOP else self.phase
        return replace(self, phase=phase, left=self.seconds_left(now), deadline=None, stop_until=None, late_got=False)


@dataclass(frozen=True)
class Standing:
    reach: int  # the position, but counted on past FINISH in case the real board turns out to be longer
    total: int = 0
    turns: int = 0


@dataclass(frozen=True)
class Played:
    """An agreed turn."""

    turn: Turn  # as it stood on `tally` or `foul`
    moved: int
    stood: tuple[int, ...]  # every pawn's reach before the move

    @property
    def team(self) -> int:
        return self.turn.team

    @property
    def reach(self) -> int:
        return self.stood[self.team] + self.moved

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
    options: GameOptions
    board: Board
    first: int
    standings: tuple[Standing, ...]
    starts: tuple[int, ...]
    turn: Turn
    topics: tuple[str, ...] = TOPICS  # on the board, if that has none of its own
    log: tuple[Played, ...] = ()
    # The board's length and the pawns' reaches before a correction ended the game, for undoing that correction.
    before_correction: tuple[int, tuple[int, ...]] | None = None
    words_dealt_before: int = 0  # how many the box had ever dealt, so the dealer can tell which are this game's
    words_dealt_before_evening: int = 0  # the same number, at the start of the evening that this game is part of
    turns_started: int = 0
    last_round: int | None = None  # the number of the round that has been called the last
    ended_now: bool = False  # The table has ended the game between two rounds.
    retired: tuple[int, ...] = ()  # The game has gone on without these teams. Their pawns and turns stay on record.
    final: Roster | None = None  # once the game is over: who played it, as the history will show them

    @property
    def rule_set(self) -> RuleSet:
        return self.options.rule_set

    @property
    def teams(self) -> range:
        return range(len(self.standings))

    @property
    def racing(self) -> list[int]:
        """The teams that have not retired."""
        return [team for team in self.teams if team not in self.retired]

    @property
    def reaches(self) -> tuple[int, ...]:
        return tuple(standing.reach for standing in self.standings)

    @property
    def team(self) -> int:
        """Whose turn it is."""
        return self.turn.team

    @property
    def roster(self) -> Roster:
        """Who played this game, which must be over."""
        assert self.final
        return self.final

    @cached_property
    def people(self) -> frozenset[int]:
        """Everyone who has played in this game."""
        turns = [played.turn for played in self.log] + [self.turn]
        line_ups = {turn.teams for turn in turns}  # Most turns have the same.
        in_turns = {turn.describer for turn in turns}.union(*(players for teams in line_ups for players in teams))
        return frozenset(in_turns.union(self.final.line_up.everyone if self.final else ()) - {NOBODY})

    @cached_property
    def crossed(self) -> bool:
        return any(self.standings[team].reach >= self.board.finish for team in self.racing)

    @property
    def round(self) -> int:
        """The number of the round under way, counting from 1."""
        return 1 + min(self.standings[team].turns for team in self.racing)

    @property
    def turns_left_in_round(self) -> int:
        return sum(self.standings[team].turns < self.round for team in self.racing)

    @property
    def round_is_just_completed(self) -> bool:
        return self.round > 1 and self.turns_left_in_round == len(self.racing)

    @property
    def was_ended_by_hand(self) -> bool:
        """Whether undo first takes back the end of the game, and not yet a turn."""
        return self.ended_now or self.before_correction is not None

    @property
    def is_last_round(self) -> bool:
        return self.crossed or self.round == self.last_round

    @cached_property
    def over(self) -> bool:
        if self.ended_now or (self.last_round is not None and self.round > self.last_round):
            return True
        if not self.crossed:
            return False
        between_rounds = self.team == self.team_from(self.first) and self.turn.phase is Phase.READY
        return between_rounds or not self.rule_set.equal_turns

    @cached_property
    def phase(self) -> Phase:
        return Phase.OVER if self.over else self.turn.phase

    @property
    def from_deck(self) -> bool:
        return self.options.words is Words.DECK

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
    def spaces(self) -> tuple[str, ...]:
        """The board's topics or colours, which repeat from START on."""
        return self.board.spaces or self.topics

    @property
    def space(self) -> str:
        """The card side or the topic of this turn."""
        return self.space_at(self.position(self.team))

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.over:
            return ()
        best = max(self.standings[team].reach for team in self.racing)
        return tuple(team for team in self.racing if self.standings[team].reach == best)

    @property
    def highest_count(self) -> int:
        """The most that the count can be corrected to."""
        return max(self.rule_set.highest_count, self.turn.got, len(self.turn.guessed))

    @property
    def move_is_got_less_roll(self) -> bool:
        """Whether the screens may show the move as that sum."""
        return self.move == self.turn.got - (self.turn.roll or 0)

    @property
    def move(self) -> int:
        """The spaces that agreeing would move the pawn."""
        if self.turn.phase is Phase.FOUL:
            return -min(1, self.standings[self.team].reach)
        return self.rule_set.move(self.turn.got, self.turn.roll or 0)

    def team_from(self, team: int) -> int:
        """The first team that is still in the race, counting on from this one."""
        return min(self.racing, key=lambda other: (other - team) % len(self.standings))

    def space_at(self, position: int) -> str:
        return self.spaces[position % len(self.spaces)]

    def on_board(self, reach: int) -> int:
        return min(reach, self.board.finish) if self.rule_set.stops_on_finish else reach

    def position(self, team: int) -> int:
        return self.on_board(self.standings[team].reach)

    def with_turn(self, turn: Turn) -> "Game":
        return replace(self, turn=turn)

    def with_new_turn(self, team: int) -> "Game":
        """The turn goes to this team or, if it has retired, to the next."""
        team = self.team_from(team)
        return self.with_turn(Turn(team))

    def with_reaches(self, reaches: Sequence[int]) -> "Game":
        pairs = zip(self.standings, reaches, strict=True)
        return replace(self, standings=tuple(replace(standing, reach=reach) for standing, reach in pairs))

    def with_standing(self, team: int, standing: Standing) -> "Game":
        return replace(self, standings=(*self.standings[:team], standing, *self.standings[team + 1 :]))

    def with_ids(self, new_id: NewId) -> "Game":
        log = tuple(replace(played, turn=played.turn.with_ids(new_id)) for played in self.log)
        final = self.final and replace(self.final, line_up=self.final.line_up.with_ids(new_id))
        return replace(self, turn=self.turn.with_ids(new_id), log=log, final=final)
