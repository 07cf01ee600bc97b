"""Everything that the box knows. Each fact is in one place, and the properties here only look facts up."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from thirty_seconds.game.names import key
from thirty_seconds.game.party.line_up import LEADING, LineUp, Roster
from thirty_seconds.game.party.party import Party
from thirty_seconds.game.party.people import NOBODY, Allowances, NewId, People, Person, PersonKind
from thirty_seconds.game.party.presence import Presence
from thirty_seconds.game.play.game import Game, Phase
from thirty_seconds.game.play.turn import rewound_for_silence
from thirty_seconds.game.records.book import RecordBook
from thirty_seconds.game.settings.rules import Rules, Words
from thirty_seconds.game.settings.setup import Board, Boards, GameOptions, usual_boards

VOLUMES = range(1, 6)
_NOBODY_THERE = Presence()
_NO_ALLOWANCES = Allowances()


@dataclass(frozen=True)
class Preferences:
    sound: bool = True
    language: str = "en"
    phones: bool = False
    phones_this_run: bool = False  # from the command line, and set anew at each start
    cards_before_sharing: tuple[Rules, ...] | None = None  # in a shared run, the games that were set to cards
    volume: int = 4  # of a speaker
    voice: bool = False


@dataclass(frozen=True)
class BoxState:
    people: People = field(default_factory=dict)  # No two of them who are named have the same name.
    known: tuple[int, ...] = ()  # the people whose names the box offers, the latest last
    boards: Boards = field(default_factory=usual_boards)
    party: Party = field(default_factory=Party)  # Starting afresh replaces this, and nothing else.
    games_begun: int = 0
    cleared: int = 0  # Games up to this number are not in the history.
    book: RecordBook = field(default_factory=RecordBook)  # without `last`, which can still be undone
    preferences: Preferences = field(default_factory=Preferences)
    configured: tuple[tuple[str, str], ...] = ()  # the configuration as last seen, to tell when it has been edited
    scene_id: int = 0  # Changes of screen are counted, so that a tap meant for an earlier screen can be refused.
    presence: Presence = field(default=_NOBODY_THERE, metadata={"saved": False})
    # New people count on from a number that is drawn at power-on, so that two boxes never share an id.
    next_id: int = field(default=1, compare=False, metadata={"saved": False})

    @property
    def last(self) -> Game | None:
        return self.party.last

    @property
    def at_home(self) -> bool:
        return self.party.at_home

    @property
    def line_up(self) -> LineUp:
        return self.party.line_up

    @property
    def game(self) -> Game | None:
        return None if self.party.at_home else self.party.last

    @property
    def game_under_way(self) -> Game | None:
        game = self.game
        return game if game and not game.over else None

    @property
    def phase(self) -> Phase:
        game = self.game
        return game.phase if game else Phase.HOME

    @property
    def clock_is_live(self) -> bool:
        """Whether the clock runs or has only just run out, when nothing may get in the players' way."""
        return self.phase in (Phase.RUNNING, Phase.STOP)

    @property
    def options(self) -> GameOptions:
        """The options of the game on the screen or, on `home`, of the next."""
        return (self.game or self.party).options

    @property
    def board(self) -> Board:
        game = self.game
        return game.board if game else self.boards[self.options.rules]

    @property
    def roster(self) -> Roster:
        return Roster(self.line_up, self.people)

    @property
    def pawn_owners(self) -> Roster:
        """The teams that the pawns stand for. People who come and go on the results do not change who has won."""
        return (self.game and self.game.final) or self.roster

    @property
    def playing_groups(self) -> list[int]:
        """The groups of the line-up, apart from any team that the game has gone on without."""
        retired = self.game.retired if self.game else ()
        return [group for group in self.line_up.groups if group not in retired]

    @property
    def players(self) -> list[Person]:
        return [self.people[player] for player in self.line_up.players]

    @property
    def everyone(self) -> list[Person]:
        return [self.people[player] for player in self.line_up.everyone]

    @property
    def describer(self) -> int:
        """Who describes in this turn, or is due to. It is NOBODY while the team has nobody for that."""
        game = self.game
        if game is None:
            return NOBODY
        return game.turn.describer or next(iter(self.describers(game.team)), NOBODY)

    @property
    def turn_allowances(self) -> list[Allowances]:
        """The allowances that apply to this turn: the describer's, and those of a lone guesser."""
        game = self.game
        return [*map(self.allowances, (self.describer, self.line_up.lone_guesser(game.team)))] if game else []

    @property
    def full_clock(self) -> int:
        """The seconds that this turn gets."""
        return self.options.seconds + max((each.extra_seconds for each in self.turn_allowances), default=0)

    @property
    def all_records(self) -> RecordBook:
        game = self.last
        if game and game.over and game.number > self.cleared:
            return self.book.with_game(game)
        return self.book

    @property
    def phones_on(self) -> bool:
        return self.preferences.phones or self.preferences.phones_this_run

    @property
    def describer_is_here(self) -> bool:
        """Whether the describer's phone is there to be given the words."""
        return self.describer in self.presence.here

    @property
    def words_are_out_of_sight(self) -> bool:
        """Whether this turn's words went to a phone that is no longer there."""
        return self.game is not None and self.game.turn.on_phone and not self.describer_is_here

    @property
    def minutes_left(self) -> int | None:
        limit = self.party.time_limit
        return limit.minutes_left if limit and self.game_under_way else None

    @property
    def shows_one_word(self) -> bool:
        """Whether the panel gives this turn's describer a card one word at a time, in large print."""
        options = self.options
        has_card = options.words is Words.DECK and options.rule_set.has_fixed_card
        return has_card and self.allowances(self.describer).large_print

    def describers(self, group: int) -> list[int]:
        """Those who describe for this group, starting with the one who does so now or next."""
        order = self.line_up.order(LEADING if self.line_up.three_players else group)
        return [player for player in order if not self.allowances(player).guesses_only]

    def allowances(self, player: int) -> Allowances:
        return self.party.allowances.get(player, _NO_ALLOWANCES)

    def label_of(self, player: int) -> str:
        return self.people[player].label if player in self.people else ""

    def team_name(self, team: int) -> str:
        return self.pawn_owners.label(team)

    def position(self, team: int) -> int:
        """Where the team's pawn is or, on `home`, where it will start."""
        game = self.game
        return game.position(team) if game else self.options.start(self.board, self.line_up.teams[team].head_start)

    def person_called(self, name: str) -> Person | None:
        """Anyone whom the box knows by this name, in the party or not."""
        return next((each for each in self.people.values() if each.is_named and key(each.name) == key(name)), None)

    def player_called(self, name: str) -> Person | None:
        """Someone in the line-up who has this name, or whom the box calls so."""
        return next((each for each in self.everyone if key(each.name) == key(name)), None)

    def with_party(self, **changes: Any) -> "BoxState":
        return replace(self, party=replace(self.party, **changes))

    def with_line_up(self, line_up: LineUp) -> "BoxState":
        return self.with_party(line_up=line_up)

    def with_people(self, people: Iterable[Person]) -> "BoxState":
        return replace(self, people={**self.people, **{person.id: person for person in people}})

    def with_new_person(self, kind: PersonKind, name: str = "") -> tuple["BoxState", int]:
        """Someone who is in no group yet, and their id. A name that the box knows gives the person who has it."""
        if kind is PersonKind.NAMED and (known := self.person_called(name)):
            return self, known.id
        player = self.next_id
        while player in self.people:
            player += 1
        return replace(self.with_people([Person(player, name, kind)]), next_id=player + 1), player

    def with_ids(self, new_id: NewId) -> "BoxState":
        """Change ids wherever they stand. Two people who get the same id become one."""
        return replace(
            self,
            people={new_id(player): replace(person, id=new_id(player)) for player, person in self.people.items()},
            known=tuple(dict.fromkeys(map(new_id, self.known))),
            party=self.party.with_ids(new_id),
            book=self.book.with_ids(new_id),
            presence=self.presence.with_ids(new_id),
        )


def as_saved(state: BoxState, now: float) -> BoxState:
    """The state to save. Presence and clock readings are left out, because they mean nothing after a restart."""
    party = state.party
    if game := party.last:
        turn = rewound_for_silence(game.turn, state.presence) or game.turn.without_deadlines(now)
        party = party if turn is game.turn else replace(party, last=game.with_turn(turn))
    if limit := party.time_limit:
        party = replace(party, time_limit=replace(limit, deadline=None))
    return replace(state, party=party, presence=_NOBODY_THERE)


def powered_on(state: BoxState) -> BoxState:
    """A saved state as it is after power-on: a turn that was running is paused."""
    game = state.last
    if game is None or game.turn.phase is not Phase.RUNNING:
        return state
    paused = game.with_turn(replace(game.turn, phase=Phase.PAUSED))
    return replace(state.with_party(last=paused), scene_id=state.scene_id + 1)
