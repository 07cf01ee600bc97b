"""Everything that a button or a phone can ask for. `permissions` says when each is allowed."""

from dataclasses import dataclass

from thirty_seconds.game.phone_seats import Seat
from thirty_seconds.game.setup import Player, Setup


@dataclass
class Roll:
    """Roll the die or, with no die, just go on to the side or topic."""


@dataclass
class Start:
    on_phone: bool = False
    words: tuple[str, ...] = ()  # dealt by the box


@dataclass
class Got:
    item: int | None = None  # its index in the turn's items, where the presser can tell
    replacement: str = ""  # dealt by the box


@dataclass
class DelayedGot:
    """A GOT that was tapped in time, but that the network held up."""

    item: int | None = None
    replacement: str = ""  # dealt by the box


@dataclass
class TakeBack:
    item: int | None = None


@dataclass
class Pause:
    """Stop the clock."""


@dataclass
class Rewind:
    """Pause, and put the clock back to where it was when the describer's phone was last heard."""

    left: float = 0


@dataclass
class Resume:
    on_phone: bool = False
    swaps: tuple[tuple[int, str], ...] = ()  # dealt by the box: a new word for each item that the panel cannot draw


@dataclass
class EndTurn:
    """Go to the tally before time is up."""


@dataclass
class Restart:
    """Play the turn again with the same roll and new words."""


@dataclass
class SetCount:
    got: int


@dataclass
class CallFoul:
    """The foul costs nothing until it is agreed."""

    counted_down: bool = False  # On the box, the way to a foul leads through a count of 0.


@dataclass
class Withdraw:
    """Take back the call of a foul."""


@dataclass
class Agree:
    """Move the pawn, and hand over to the next team."""


@dataclass
class Undo:
    turns: int = 1


@dataclass
class MovePawn:
    team: int
    position: int


@dataclass
class ReachFinish:
    """This team's pawn has reached the end of the real board, which is therefore `finish` steps long."""

    team: int
    finish: int


@dataclass
class SetDescriber:
    """This player takes the coming turn, and trades places in the order with the one whose turn it was."""

    player: str


@dataclass
class ChangeSetup:
    """Change the set-up. During a game, only the board can change this way."""

    setup: Setup


@dataclass
class AddPlayer:
    team: int
    name: str = ""  # empty for an unnamed player


@dataclass
class MovePlayer:
    name: str
    team: int


@dataclass
class RemovePlayer:
    """Take someone out of the teams, and take away their phone's seat."""

    name: str


@dataclass
class ReorderPlayer:
    name: str
    place: int  # 0 describes next


@dataclass
class ReplacePlayer:
    """Put `player` in the place of the one called `name`. If both are playing, they swap places."""

    name: str
    player: Player


@dataclass
class RenameTeam:
    team: int
    name: str


@dataclass
class SetPawn:
    team: int
    colour: str


@dataclass
class CarryOnWithThree:
    """Turn the game under way into the three-player game."""

    empty_place: str


@dataclass
class SetTeamSize:
    team: int
    size: int


@dataclass
class SetTeamSizes:
    sizes: tuple[int, ...]  # of all the teams that there are to be


@dataclass
class SetHeadCount:
    """This many people play, in whatever teams suit that number."""

    heads: int


@dataclass
class SetTeamCount:
    count: int  # or THREE_PLAYERS


@dataclass
class ShuffleTeams:
    names: tuple[str, ...]
    seed: int = 0  # drawn by the box


@dataclass
class Play:
    seed: int = 0  # drawn by the box
    topics: tuple[str, ...] = ()  # of the decks, looked up by the box
    words_dealt_before: int = 0  # counted by the box


@dataclass
class GoHome:
    """Leave the game. A game that is not over is discarded."""


@dataclass
class SetPreferences:
    """Change the preferences that are given."""

    sound: bool | None = None
    language: str | None = None
    phones: bool | None = None


@dataclass
class ForgetPlayers:
    """Forget the names that the box has met, except those in the set-up."""


@dataclass
class ClearHistory:
    """Forget the finished games and the records."""


@dataclass
class RemoveDeck:
    """Stop playing with a deck, because its file is about to be removed."""

    name: str


@dataclass
class NewJoinCode:
    """Forget every phone's seat, and the old join code."""

    key: str = ""  # Left empty, the phones' server draws one.


@dataclass
class FirstToArrive:
    """The last party's phones are gone. This player is the first to arrive, and becomes the host who must choose."""

    name: str


@dataclass
class KeepParty:
    """Carry on with the last party's teams and set-up."""


@dataclass
class NewParty:
    """Start afresh with empty teams. The history and the decks stay, and so do the seats of those who are here."""

    here: tuple[str, ...]
    setup: Setup | None = None  # the box's standard one, filled in by the box


@dataclass
class Join:
    """Seat a phone, in a team if there is room. A name that already has a seat gets the new token."""

    name: str
    token: str


@dataclass
class SetHost:
    name: str  # "" leaves the party without a host


@dataclass
class AddSecretWord:
    seat: Seat
    text: str


@dataclass
class RemoveSecretWord:
    seat: Seat
    text: str


@dataclass
class KeepSecretWords:
    """Take these words out of tonight's deck, because they have been saved as an ordinary one."""

    texts: tuple[str, ...]


ClockAction = Start | Pause | Rewind | Resume | EndTurn | Restart
TurnAction = Roll | ClockAction | Got | DelayedGot | TakeBack | SetCount | CallFoul | Withdraw
Correction = MovePawn | ReachFinish | ChangeSetup
PlayerChange = AddPlayer | MovePlayer | RemovePlayer | ReorderPlayer | ReplacePlayer
Regrouping = SetTeamSize | SetTeamSizes | SetHeadCount | SetTeamCount | ShuffleTeams
TeamChange = PlayerChange | CarryOnWithThree | RenameTeam | SetPawn | Regrouping
GameAction = TurnAction | Correction | Agree | Undo | SetDescriber
PartyAction = FirstToArrive | KeepParty | NewParty
SecretWordAction = AddSecretWord | RemoveSecretWord | KeepSecretWords
BoxAction = Play | GoHome | SetPreferences | ForgetPlayers | ClearHistory | RemoveDeck | NewJoinCode | Join | SetHost
Action = GameAction | TeamChange | PartyAction | SecretWordAction | BoxAction
