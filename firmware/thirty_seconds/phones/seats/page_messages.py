"""What any page may send, with or without a seat: greetings, answers, and the steps of joining."""

from dataclasses import dataclass
from functools import partial

from thirty_seconds.game import actions as do
from thirty_seconds.game.box_state import BoxState
from thirty_seconds.game.names import key, tidy
from thirty_seconds.game.refusal import Refused, check_name
from thirty_seconds.game.rulings import Answer
from thirty_seconds.language import N_, _
from thirty_seconds.phones.seats.inbox import CAME_TOO_LATE, Request
from thirty_seconds.phones.seats.messages import Message, Timing
from thirty_seconds.phones.seats.snapshot import Sender
from thirty_seconds.phones.seats.visitors import SeatRequest, seat_for
from thirty_seconds.presenters.questions import CHOOSE_YES, NOBODY_CHOSE_YES, question_for


class PageMessage(Message):
    timing, is_playing_on = Timing.ANY_TIME, False


@dataclass
class Hello(PageMessage, verb="hello"):
    code: str | None = None
    token: str | None = None
    host_key: str | None = None
    table: bool = False
    hidden: bool = False
    opened: bool = False  # The page has just been loaded, and is not merely connecting again.

    @classmethod
    def is_offered(cls, sender: Sender) -> bool:
        return not sender.snapshot.is_set_up_page

    def carry_out(self, request: Request) -> None:
        request.hub.attendance.set_hidden(request.number, self.hidden)
        if not request.sender.visitor.key:
            request.hub.joining.let_in(request.box, request.number, request.client, self)


@dataclass
class Visibility(PageMessage, verb="visibility"):
    hidden: bool

    @classmethod
    def is_offered(cls, sender: Sender) -> bool:
        return not sender.snapshot.is_set_up_page

    def carry_out(self, request: Request) -> None:
        request.hub.attendance.set_hidden(request.number, self.hidden)


@dataclass
class Reply(PageMessage, verb="answer"):
    question: int
    choice: int | None = None  # None is No, and so is a number that no answer has.

    def carry_out(self, request: Request) -> None:
        if request.envelope.is_resent and self.choice is not None:  # The question went with its connection.
            raise Refused(CAME_TOO_LATE)
        pending = request.sender.visitor.pending
        if pending and pending.number == self.question:
            request.inbox.visitors.change(request.number, pending=None)
            if self.choice is not None and self.choice in range(len(pending.ruling.answers)):
                pending.on_yes(pending.ruling.answers[self.choice])


class JoiningMessage(PageMessage):
    """A message from a page that wants a seat, or is asked whether this is the same party."""


@dataclass
class AskForSeat(JoiningMessage, verb="join"):
    name: str
    player: int | None = None  # which of the unnamed players this is, or 0 for none of them

    @classmethod
    def is_offered(cls, sender: Sender) -> bool:
        return bool(sender.visitor.key) and not sender.visitor.token and not sender.visitor.table_view

    def carry_out(self, request: Request) -> None:
        name = typed_name(request.box.state, self.name)
        check_name(name)
        request.inbox.visitors.change(request.number, request=SeatRequest(name, self.player), note="")


@dataclass
class CarryOn(JoiningMessage, verb="carry_on"):
    @classmethod
    def is_offered(cls, sender: Sender) -> bool:
        return sender.is_chooser

    def carry_out(self, request: Request) -> None:
        request.box.act(do.SameParty())


@dataclass
class StartAfresh(JoiningMessage, verb="start_afresh"):
    @classmethod
    def is_offered(cls, sender: Sender) -> bool:
        return sender.is_chooser

    def carry_out(self, request: Request) -> None:
        """The chooser keeps their seat, and so does anyone else who has just tapped."""
        sender = request.sender
        pages = [sender.visitor, *(visitor for visitor in sender.snapshot.visitors.values() if visitor.held)]
        seats = (seat_for(sender.state.party, visitor.token) for visitor in pages)
        start_afresh(request, tuple(seat.player for seat in seats if seat))


@dataclass
class TakeSeat(JoiningMessage, verb="take_seat"):
    @classmethod
    def is_offered(cls, sender: Sender) -> bool:
        """Between games, once the host has been away long enough, a seat whose phone is away can be taken unasked."""
        state, claimed = sender.state, sender.visitor.claimed
        is_spare = bool(claimed) and claimed not in state.presence.here
        return is_spare and sender.snapshot.host_gone and not state.game_under_way

    def carry_out(self, request: Request) -> None:
        request.hub.joining.admit(request.box, request.number, request.sender.visitor.claimed)


@dataclass
class AskOnTheBox(JoiningMessage, verb="ask_on_box"):
    @classmethod
    def is_offered(cls, sender: Sender) -> bool:
        host_is_away = sender.state.party.host not in sender.state.presence.here
        return bool(sender.visitor.claimed) and host_is_away and not TakeSeat.is_offered(sender)

    def carry_out(self, request: Request) -> None:
        box, wanted = request.box, request.sender.visitor.request
        assert wanted
        text = _("A phone asks to play as {name}.").format(name=box.state.label_of(wanted.claimed))
        answered = partial(request.hub.joining.answered_on_box, box, request.number, wanted)
        box.ask_for_press(_("Give the seat?"), text, answered)
        request.note(CHOOSE_YES)


def typed_name(state: BoxState, text: str) -> str:
    """A person's name, tidied. It may not be the label of an unnamed player, as stored or as shown."""
    name = tidy(text)
    if any(key(name) in (key(each.name), key(each.label)) for each in state.everyone if not each.is_named):
        raise Refused(N_("The box keeps that name for unnamed players. Choose another."))
    return name


def start_afresh(request: Request, staying: tuple[int, ...]) -> None:
    """No phone can discard an unfinished game by itself. That also takes a Yes on the box."""
    box, action, party_id = request.box, do.NewParty(staying), request.box.state.party.id

    def answered_on_box(yes: bool) -> None:
        if not yes:
            request.note(NOBODY_CHOSE_YES)
        elif box.state.party.id == party_id:
            box.act(action)

    def on_yes(answer: Answer) -> None:
        if box.state.game_under_way:
            title, text, _no, _answers = question_for(box.state, action, box.rule_on(action))
            box.ask_for_press(title, text, answered_on_box)
            request.note(CHOOSE_YES)
        else:
            request.go_ahead(answer)

    request.act_or_ask(action, on_yes)
