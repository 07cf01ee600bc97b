"""The phones that have joined: the join code, the seats and the host."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from thirty_seconds.game.names import key as name_key

CODE_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"  # without O, 0, I and 1
CODE_LENGTH = 6  # 30 bits, typed by hand, and safe because wrong ones are rationed
KEY_LENGTH = 14  # 70 bits, in the link, and safe without that
MOST_SEATS = 64


@dataclass(frozen=True)
class Seat:
    """A phone plays as the player who has its seat's name. While no team has that player, it only watches."""

    name: str
    token: str


@dataclass(frozen=True)
class SecretWord:
    """A word that a player has typed into tonight's deck."""

    text: str
    author: Seat
    dealt: bool = False

    def is_from(self, seat: Seat) -> bool:
        """This goes by the token, because the host can hand a seat to any phone, the host's own included."""
        return self.author.token == seat.token


@dataclass(frozen=True)
class PhoneSeats:
    key: str = ""  # drawn when phones are first switched on
    seats: tuple[Seat, ...] = ()  # the earliest first
    host: str = ""
    undecided: bool = False  # The host has yet to say whether this is the last party or a new one.
    secret_words: tuple[SecretWord, ...] = ()  # They are here so that they are forgotten with the party.

    @property
    def code(self) -> str:
        return self.key[:CODE_LENGTH]

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @cached_property
    def secret_word_counts(self) -> Counter[str]:
        """By the key of the author's name."""
        return Counter(name_key(word.author.name) for word in self.secret_words)

    def seat_of(self, name: str) -> Seat | None:
        return next((seat for seat in self.seats if name_key(seat.name) == name_key(name)), None)

    def with_seat(self, seat: Seat) -> "PhoneSeats":
        """A seat that is given again keeps its place, and its old token no longer opens it."""
        if old := self.seat_of(seat.name):
            seats = tuple(seat if each is old else each for each in self.seats)
            return replace(self, seats=seats, host=seat.name if self.host == old.name else self.host)
        return replace(self, seats=(*self.seats, seat), host=self.host or seat.name)

    def without_seat(self, name: str) -> "PhoneSeats":
        seats = tuple(seat for seat in self.seats if seat.name != name)
        heir = seats[0].name if seats else ""
        return replace(self, seats=seats, host=heir if self.host == name else self.host)


class Invitation(NamedTuple):
    """How to join, as the panel, the simulator and the phones show it. With a `problem`, the rest is empty."""

    link: str = ""
    address: str = ""  # to type, before the code
    code: str = ""
    qr: tuple[str, ...] = ()  # the link, as rows with `#` for a dark module and `.` for a light one
    problem: str = ""  # not yet translated
    by_name: str = ""  # the address with the box's .local name, which not every phone can look up
