"""What the box knows of each connected page."""

from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

from thirty_seconds.box import Box
from thirty_seconds.decks.dealer import Preview
from thirty_seconds.game import actions as do
from thirty_seconds.game.box_state import BoxState
from thirty_seconds.game.phone_seats import Invitation, PhoneSeats, Seat
from thirty_seconds.game.rulings import Answer, Ruling
from thirty_seconds.phones.join_code import matches_secret
from thirty_seconds.phones.protocol import Message
from thirty_seconds.wifi.status import WifiStatus

_question_numbers = count()


class Pending(NamedTuple):
    """A tap that waits for the answer to a question."""

    action: do.Action
    ruling: Ruling
    scene_id: int
    number: int  # The answer repeats it, so that it cannot be taken for the answer to a later question.
    as_host: bool
    claimant: int | None = None  # the connection that gets the seat, if the question is about giving one back

    def stands(self, box: Box) -> bool:
        """Whether the screen is the same, and the question would still be put in the same way."""
        return self.scene_id == box.state.scene_id and box.rule_on(self.action) == self.ruling

    def chosen_by(self, tap: Message) -> Answer | None:
        """An answer that names none of the choices means No."""
        choice, answers = tap.get("choice"), self.ruling.answers
        return answers[choice] if isinstance(choice, int) and choice in range(len(answers)) else None


class Visitor(NamedTuple):
    key: str = ""  # the join key that let the page in; without one it is shown nothing of the game
    token: str = ""
    table_view: bool = False
    claim: str = ""  # the seat that the page has asked the host for
    note: str = ""  # why the page's latest request was refused
    notes: int = 0  # counts the notes, so that the same one can be shown again
    pending: Pending | None = None

    def with_note(self, note: str) -> "Visitor":
        return self._replace(note=note, notes=self.notes + 1)

    def act_or_ask(self, box: Box, action: do.Action, as_host: bool, claimant: int | None = None) -> "Visitor":
        """Carry out an action. If the rules refuse it or ask first, the visitor gets that note or question instead."""
        ruling = box.rule_on(action)
        if ruling.refusal:
            return self.with_note(ruling.refusal)
        if ruling.answers:
            pending = Pending(action, ruling, box.state.scene_id, next(_question_numbers), as_host, claimant)
            return self._replace(pending=pending)
        box.act(action)
        return self


class Snapshot(NamedTuple):
    """All that the views are made from. Nothing in it changes, so another thread can take it."""

    state: BoxState
    visitors: Mapping[int, Visitor]
    on_phones: frozenset[str]
    host_gone: bool
    invitation: Invitation | None
    deck_changes: int  # counts them, so that the host's list of decks is made anew
    words: Preview | None
    wifi: WifiStatus | None


def may_take_seat(visitor: Visitor, on_phones: frozenset[str], host_gone: bool) -> bool:
    """With no host to ask, a seat whose phone is away can be taken back by whoever claims it."""
    return bool(visitor.claim) and visitor.claim not in on_phones and host_gone


def seat_for(phone_seats: PhoneSeats, token: str) -> Seat | None:
    return next((seat for seat in phone_seats.seats if matches_secret(token, seat.token)), None)
