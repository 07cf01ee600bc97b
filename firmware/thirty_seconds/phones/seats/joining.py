"""Letting pages in: the code, the choice between the last party and a new one, and requests for seats."""

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING

from thirty_seconds.box import Box
from thirty_seconds.game import actions as do
from thirty_seconds.game.box_state import BoxState
from thirty_seconds.game.party.changes import free_to_name
from thirty_seconds.game.party.people import NOBODY, Person
from thirty_seconds.game.refusal import Refused
from thirty_seconds.language import N_
from thirty_seconds.phones.seats.attendance import Attendance
from thirty_seconds.phones.seats.hosting import Hosting
from thirty_seconds.phones.seats.join_code import JoinCodeLimiter, matches_secret, new_token
from thirty_seconds.phones.seats.visitors import SeatRequest, Visitor, Visitors, Waiting, seat_for
from thirty_seconds.presenters.questions import NOBODY_CHOSE_YES

if TYPE_CHECKING:
    from thirty_seconds.phones.seats.page_messages import Hello

MOST_GUESTS = 100  # connections that have the code but no seat: table views, and people typing a name
MOST_HELD = 100  # taps of one page
MOST_WINDOWS = 4  # on one seat: tabs, and sockets that a phone has dropped without closing them


class Joining:
    def __init__(self, visitors: Visitors, attendance: Attendance, hosting: Hosting) -> None:
        self.chooser: int | None = None  # the connection that is offered a new party
        self._visitors, self._attendance, self._hosting = visitors, attendance, hosting
        self._limiter = JoinCodeLimiter()

    def let_in(self, box: Box, number: int, client: str, hello: "Hello") -> None:
        """Give a page its seat back, or else check its code."""
        party, token, visitors = box.state.party, hello.token or "", self._visitors
        is_sharer = self._hosting.greet(number, hello.host_key or "", hello.opened)
        visitor = Visitor(party.key, is_sharer=is_sharer, notes=visitors[number].notes)
        if seat_for(party, token) and not hello.table:
            own = [other for other, each in visitors.all.items() if each.token == token]
            for oldest in own[: 1 - MOST_WINDOWS]:
                visitors.put(oldest, Visitor(note=N_("This seat is open in too many windows."), notes=1))
            visitors.put(number, visitor._replace(token=token))
        elif hello.code:
            self._limiter.check(party, hello.code, client, box.now)
            if sum(bool(each.key) and not each.token for each in visitors.all.values()) >= MOST_GUESTS:
                raise Refused(N_("The box is full."))
            old = next((old for old in reversed(party.old_seats) if matches_secret(token, old.token)), None)
            visitor = visitor._replace(old_token=old.token, name=box.state.label_of(old.player)) if old else visitor
            visitors.put(number, visitor._replace(table_view=hello.table))

    def hold(self, box: Box, number: int, tap: Callable[[], object]) -> bool:
        """Keep a member's tap back if it must first be said whether this is the same party, and return whether so."""
        must_wait = _is_in_doubt(box) and not box.state.game_under_way
        if must_wait:
            self._visitors.change(number, held=(*self._visitors[number].held, tap)[-MOST_HELD:])
        return must_wait

    def follow(self, box: Box) -> None:
        """Seat the visitors who no longer have to wait, and work out what the others are waiting for."""
        for number, visitor in self._visitors.all.items():
            if visitor.held and not _is_in_doubt(box):
                self._visitors.change(number, held=())
                for tap in visitor.held:
                    tap()
        for number in [number for number, visitor in self._visitors.all.items() if visitor.request]:
            visitor = self._visitors[number]
            assert visitor.request
            player = _who_is_it(box.state, visitor, visitor.request)
            waiting = self._reason_to_wait(box, visitor, visitor.request, player)
            if waiting:
                claimed = player if waiting is Waiting.FOR_PERMISSION else NOBODY
                self._visitors.change(number, request=visitor.request._replace(waiting=waiting, claimed=claimed))
            else:
                self.admit(box, number, player)
        self.chooser = self._who_chooses(box)

    def join_action(self, box: Box, number: int, player: int) -> do.Join:
        """The action that seats a visitor.

        A returning browser keeps its token, so it can still read its secret words.
        """
        visitor = self._visitors[number]
        assert visitor.request
        party = box.state.party
        is_free = any(old.token == visitor.old_token for old in party.old_seats) and not seat_for(
            party, visitor.old_token
        )
        return do.Join(visitor.request.name, visitor.old_token if is_free else new_token(), player)

    def admit(self, box: Box, number: int, player: int) -> None:
        join = self.join_action(box, number, player)
        self._visitors.change(number, request=None)
        if refusal := box.rule_on(join).refusal:
            self._visitors.note(number, refusal)
            return
        box.act(join)
        self._visitors.change(number, token=join.token, old_token="", name="", note="")
        self._attendance.note_tap(box, box.state.party.seats[-1].player)

    def turn_away(self, number: int, why: str) -> None:
        self._visitors.change(number, request=None)
        self._visitors.note(number, why)

    def answered_on_box(self, box: Box, number: int, request: SeatRequest, yes: bool) -> None:
        if self._visitors[number].request != request:
            return
        if yes:
            self.admit(box, number, request.claimed)
        else:
            self._visitors.note(number, NOBODY_CHOSE_YES)

    def _reason_to_wait(self, box: Box, visitor: Visitor, request: SeatRequest, player: int) -> Waiting | None:
        state = box.state
        if _is_in_doubt(box) or (_only_one_back(state) and not player):
            return Waiting.FOR_THE_CHOICE_OF_PARTY
        if player:
            return Waiting.FOR_PERMISSION if _needs_permission(state, visitor, player) else None
        known = state.person_called(request.name)
        is_new = request.said_player == NOBODY or (known and known.id in state.party.leavers)
        may_be_playing = unnamed_people(state) and not free_to_name(state)
        return Waiting.TO_SAY_WHO_IT_IS if may_be_playing and not is_new else None

    def _who_chooses(self, box: Box) -> int | None:
        """The connection that is asked whether this is the same party.

        In a shared game it is the sharer, and in the middle of a game a member who is the only one back. Otherwise
        it is the first page in sight that has tapped or asked for a seat.
        """
        visitors, hidden = self._visitors.all, self._attendance.hidden
        choice = Waiting.FOR_THE_CHOICE_OF_PARTY
        waiting = [n for n, each in visitors.items() if each.held or (each.request and each.request.waiting is choice)]
        if self._hosting.is_shared:
            is_due = bool(waiting) or (_is_in_doubt(box) and box.state.presence.active_at == -inf)
            sharers = [n for n, each in visitors.items() if each.is_sharer and (each.request or each.token)]
            return next(iter(sharers), None) if is_due else None
        members = [number for number, visitor in visitors.items() if visitor.token and number not in hidden]
        if waiting and members and _only_one_back(box.state):
            return members[-1]
        if self.chooser in waiting and self.chooser not in hidden:
            return self.chooser
        return min(waiting, key=lambda number: number in hidden, default=None)


def unnamed_people(state: BoxState) -> list[Person]:
    return [player for player in state.everyone if not player.is_free_place and not player.is_named]


def _is_in_doubt(box: Box) -> bool:
    """Whether the box has a party that is not alive, so that it cannot know who has come."""
    return box.state.party.has_met and not box.state.presence.party_is_alive(box.now)


def _only_one_back(state: BoxState) -> bool:
    """Whether the game under way may be last week's, of whose players only one is here, with other friends."""
    presence = state.presence
    return state.game_under_way is not None and not presence.is_tonights_party and len(presence.came_back) == 1


def _who_is_it(state: BoxState, visitor: Visitor, request: SeatRequest) -> int:
    """The known player that a visitor is: by the typed name, or by the unnamed player picked."""
    if namesake := state.player_called(request.name):
        return namesake.id
    if request.said_player in [player.id for player in unnamed_people(state)]:
        return request.said_player or NOBODY
    return NOBODY


def _had_the_seat(state: BoxState, visitor: Visitor, player: int) -> bool:
    """Whether this browser had that player's seat before, and no other browser has it now."""
    had_it = any((old.player, old.token) == (player, visitor.old_token) for old in state.party.old_seats)
    return had_it and not state.party.seat_of(player)


def _needs_permission(state: BoxState, visitor: Visitor, player: int) -> bool:
    game, seat = state.game_under_way, state.party.seat_of(player)
    if visitor.is_sharer or _had_the_seat(state, visitor, player):
        return False
    if seat is None:  # No phone loses a seat, but playing as this player could reveal the words.
        return game is not None and game.words_are_secret
    return game is not None or not seat.stranded or player in state.presence.connected
