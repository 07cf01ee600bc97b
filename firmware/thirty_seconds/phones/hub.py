"""Who is on each connection, and what their messages do to the box. It runs on the game's thread and never waits."""

from collections.abc import Callable
from math import inf

from thirty_seconds.box import Box
from thirty_seconds.game import actions as do
from thirty_seconds.game.game import Phase
from thirty_seconds.game.names import tidy
from thirty_seconds.game.phone_seats import Seat
from thirty_seconds.game.roles import role_of
from thirty_seconds.game.team_changes import Refused
from thirty_seconds.game.teams import spelling
from thirty_seconds.language import N_
from thirty_seconds.panel.layout import can_draw
from thirty_seconds.phones.dropped import delayed_got, rescue_action, rescue_verbs
from thirty_seconds.phones.host_messages import host_action, host_verbs
from thirty_seconds.phones.join_code import JoinCodeLimiter, new_key, new_token
from thirty_seconds.phones.protocol import Message, Verb
from thirty_seconds.phones.reserved_host import ReservedHost
from thirty_seconds.phones.secret_words import secret_word_action
from thirty_seconds.phones.turn_messages import turn_actions
from thirty_seconds.phones.upload import UploadAnswer
from thirty_seconds.phones.visitors import Pending, Snapshot, Visitor, may_take_seat, seat_for
from thirty_seconds.phones.wifi import ask_to_join

MOST_GUESTS = 100  # connections that have the code but no seat: table views, and people typing a name
MOST_WINDOWS = 4  # on one seat: tabs, and sockets that a phone has dropped without closing them
VERBS = frozenset(Verb)
HOST_AWAY = 60.0  # After this long, another player may take over.
PARTY_GONE = 3600.0  # After this long with no seated phone connected, the next to arrive may be of a new party.


class Hub:
    def __init__(
        self,
        remove_deck: Callable[[str], object],
        keep_words: Callable[[int, do.KeepSecretWords, str], object],
        host_key: str = "",
    ) -> None:
        """`keep_words` saves the secret words for a connection, in a language, and then calls `words_kept`."""
        self._remove_deck, self._keep_words = remove_deck, keep_words
        self._reserved_host = ReservedHost(host_key)
        self._deck_changes = 0
        self._visitors: dict[int, Visitor] = {}  # Snapshots share this dict, so it is replaced and never changed.
        self._hidden: frozenset[int] = frozenset()  # connected, but locked or behind another app or tab
        self._silent_since: dict[int, float] = {}  # connected, but late with an answer to the heartbeat
        self._limiter = JoinCodeLimiter()
        self._reconciled: tuple[object, ...] = ()
        self._host_left = inf
        self._party_left = -inf  # when the last seated phone went; inf while one is connected

    def receive(self, box: Box, number: int, client: str, message: Message) -> None:
        """A message on connection `number`. One that makes no sense, or is not this visitor's to send, does nothing."""
        if message["do"] not in VERBS:
            return
        visitor = self._visitors.get(number, Visitor())
        if isinstance(hidden := message.get("hidden"), bool):
            self._hidden = self._hidden | {number} if hidden else self._hidden - {number}
        try:
            if not visitor.key:
                self._put(number, visitor)
                self._hello(box, number, client, message)
            elif seat := seat_for(box.state.phone_seats, visitor.token):
                self._tap(box, number, seat, message)
            else:
                self._join(box, number, message)
        except Refused as refusal:
            self._note(number, str(refusal))
        self._reconcile(box)

    def set_silent(self, box: Box, number: int, since: float | None) -> None:
        """The connection has not been heard since then. None means that it has been heard again."""
        others = {other: time for other, time in self._silent_since.items() if other != number}
        self._silent_since = others if since is None else others | {number: since}
        self._reconcile(box)

    def disconnect(self, box: Box, number: int, last_heard: float | None = None) -> None:
        self.set_silent(box, number, last_heard)
        self._visitors = {other: visitor for other, visitor in self._visitors.items() if other != number}
        self._hidden -= {number}
        self.set_silent(box, number, None)

    def decks_changed(self, box: Box) -> None:
        self._deck_changes += 1
        box.prepare_words()

    def words_kept(self, box: Box, number: int, action: do.KeepSecretWords, answer: UploadAnswer) -> None:
        """The words leave tonight's deck only once they are safely in the other one."""
        if answer.saved:
            box.act(action)
            self.decks_changed(box)
        if number in self._visitors:
            self._note(number, answer.text)

    def snapshot(self, box: Box) -> Snapshot:
        self._reconcile(box)
        return Snapshot(
            box.state,
            self._visitors,
            box.on_phones,
            self._host_gone(box),
            box.invitation,
            self._deck_changes,
            box.words_preview,
            box.wifi,
        )

    def wake_at(self, box: Box) -> float:
        return inf if self._host_gone(box) else self._host_left + HOST_AWAY

    def _host_gone(self, box: Box) -> bool:
        return box.now >= self._host_left + HOST_AWAY

    def _party_gone(self, box: Box) -> bool:
        return bool(box.state.phone_seats.seats) and box.now >= self._party_left + PARTY_GONE

    def _names_connected(self, box: Box) -> tuple[str, ...]:
        tokens = {visitor.token for visitor in self._visitors.values()}
        return tuple(seat.name for seat in box.state.phone_seats.seats if seat.token in tokens)

    def _put(self, number: int, visitor: Visitor) -> None:
        self._visitors = self._visitors | {number: visitor}

    def _note(self, number: int, note: str) -> None:
        self._put(number, self._visitors[number].with_note(note))

    def _reconcile(self, box: Box) -> None:
        """Bring the visitors and the box into line, whichever of the two has changed."""
        if not box.state.phone_seats.key:
            box.act(do.NewJoinCode(new_key()))
        self._reserved_host.apply(box, self._visitors)
        phone_seats = box.state.phone_seats
        for number, visitor in self._visitors.items():
            if visitor.pending and not self._still_stands(box, visitor, visitor.pending):
                self._put(number, visitor._replace(pending=None))
        if self._reconciled == (phone_seats, self._visitors, self._hidden, self._silent_since):
            return
        names = {seat.token: seat.name for seat in phone_seats.seats}
        for number, visitor in self._visitors.items():
            if visitor.key and visitor.key != phone_seats.key:
                self._put(number, Visitor(notes=visitor.notes).with_note(N_("The box has a new code.")))
            elif visitor.token and visitor.token not in names:
                unseated = Visitor(phone_seats.key, notes=visitor.notes)
                self._put(number, unseated.with_note(N_("You no longer have a seat.")))
        seated = {number: names[visitor.token] for number, visitor in self._visitors.items() if visitor.token}
        self._reconciled = (phone_seats, self._visitors, self._hidden, self._silent_since)
        present = frozenset(name for number, name in seated.items() if number not in self._hidden)
        self._host_left = inf if phone_seats.host in present or not phone_seats.host else min(self._host_left, box.now)
        self._party_left = inf if seated else min(self._party_left, box.now)
        box.set_on_phones(present, self._last_heard(box, seated))

    def _last_heard(self, box: Box, seated: dict[int, str]) -> dict[str, float]:
        """A player who has gone keeps the time, until one of their windows answers again."""
        in_sight = {number: name for number, name in seated.items() if number not in self._hidden}
        silent = {in_sight[number]: since for number, since in self._silent_since.items() if number in in_sight}
        answering = {name for number, name in in_sight.items() if number not in self._silent_since}
        times, names = {**box.last_heard, **silent}, box.state.phone_seats.names
        return {name: time for name, time in times.items() if name in names and name not in answering}

    def _hello(self, box: Box, number: int, client: str, message: Message) -> None:
        phone_seats, code, token = box.state.phone_seats, message.get("code"), message.get("token")
        table_view = message.get("table") is True
        self._reserved_host.greet(box, number, message)
        if isinstance(token, str) and (seat := seat_for(phone_seats, token)) and not table_view:
            if (name := spelling(box.state.shown_setup, seat.name)) and name != seat.name:
                box.act(do.Join(name, token))  # The configuration has been edited, and has other capitals.
            # A page that only reconnects, or is opened again in mid-game after a power cut, is no new arrival.
            after_a_power_cut = self._party_left == -inf and box.state.phase not in (Phase.HOME, Phase.OVER)
            if message.get("opened") is True and self._party_gone(box) and not after_a_power_cut:
                box.act(do.FirstToArrive(name or seat.name))
            own = [other for other, visitor in self._visitors.items() if visitor.token == token]
            for oldest in own[: 1 - MOST_WINDOWS]:
                self._put(oldest, Visitor(note=N_("This seat is open in too many windows."), notes=1))
            self._put(number, Visitor(phone_seats.key, token))
        elif isinstance(code, str) and code:
            self._limiter.check(phone_seats, code, client, box.now)
            if sum(bool(visitor.key) and not visitor.token for visitor in self._visitors.values()) >= MOST_GUESTS:
                raise Refused(N_("The box is full."))
            self._put(number, Visitor(phone_seats.key, table_view=table_view))

    def _join(self, box: Box, number: int, message: Message) -> None:
        phone_seats, typed = box.state.phone_seats, message.get("name")
        visitor = self._visitors[number]
        if message["do"] == Verb.TAKE_OVER and may_take_seat(visitor, box.on_phones, self._host_gone(box)):
            self._seat(box, number, visitor.claim)
        if message["do"] != Verb.JOIN or not isinstance(typed, str) or visitor.table_view:
            return
        seat, is_first = phone_seats.seat_of(tidy(typed)), self._party_gone(box)
        if seat and not is_first and not self._reserved_host.is_arriving(number):
            self._put(number, visitor._replace(claim=seat.name, note=""))
            return
        self._seat(box, number, seat.name if seat else tidy(typed))
        if is_first and (seat := box.state.phone_seats.seat_of(tidy(typed))):
            box.act(do.FirstToArrive(seat.name))

    def _seat(self, box: Box, number: int, name: str) -> None:
        token = new_token()
        _act_or_refuse(box, do.Join(name, token))
        self._put(number, Visitor(box.state.phone_seats.key, token))

    def _tap(self, box: Box, number: int, seat: Seat, tap: Message) -> None:
        state, verb = box.state, tap["do"]
        if secret := secret_word_action(seat, tap):  # These belong to no screen, so they are never late.
            self._change_secret_words(box, number, secret)
            return
        if verb == Verb.DELAYED_GOT and (got := delayed_got(box, seat.name, tap)):
            box.act(got)
        if tap.get("scene") != state.scene_id:
            return  # The tap was meant for a screen that has gone.
        if verb == Verb.ANSWER:
            self._answer_question(box, number, tap)
        elif seat.name == state.phone_seats.host and verb in host_verbs(state):
            if verb in (Verb.GIVE_SEAT, Verb.REFUSE_SEAT):
                self._answer_claim(box, number, tap)
            elif verb == Verb.NEW_PARTY:
                self._act_or_ask(box, number, do.NewParty(self._names_connected(box)), as_host=True)
            elif verb == Verb.JOIN_WIFI:
                self._note(number, ask_to_join(box, tap))
            elif action := host_action(box, tap):
                self._act_or_ask(box, number, action, as_host=True)
        elif verb == Verb.TAKE_OVER and self._host_gone(box):
            box.act(do.SetHost(seat.name))
        elif verb in rescue_verbs(state, seat.name, box.on_phones):
            if verb == Verb.PASS_TURN:
                box.act(do.Roll())  # A turn cannot end before its roll.
            self._act_or_ask(box, number, rescue_action(seat.name, verb), as_host=False)
        elif verb == Verb.LEAVE:
            self._act_or_ask(box, number, do.RemovePlayer(seat.name), as_host=False)
        elif game := state.game:
            for action in turn_actions(state, game, role_of(game, seat.name, box.on_phones), tap):
                box.act(action)

    def _change_secret_words(self, box: Box, number: int, action: do.AddSecretWord | do.RemoveSecretWord) -> None:
        _act_or_refuse(box, action)
        if isinstance(action, do.AddSecretWord) and not can_draw(action.text):
            note = N_("The box's screen cannot show that word, so only a describer with a phone will get it.")
            self._note(number, note)

    def _act_or_ask(self, box: Box, number: int, action: do.Action, as_host: bool, claimant: int | None = None) -> None:
        self._put(number, self._visitors[number].act_or_ask(box, action, as_host, claimant))

    def _still_stands(self, box: Box, visitor: Visitor, pending: Pending) -> bool:
        """A question is withdrawn once the game has moved on, or it would have to be put differently."""
        if isinstance(pending.action, do.Join) and pending.claimant is not None:
            claimant = self._visitors.get(pending.claimant, Visitor())
            if claimant.claim != pending.action.name:
                return False
        seat = seat_for(box.state.phone_seats, visitor.token)
        entitled = seat is not None and (seat.name == box.state.phone_seats.host or not pending.as_host)
        return entitled and pending.stands(box)

    def _answer_question(self, box: Box, number: int, tap: Message) -> None:
        visitor = self._visitors[number]
        pending = visitor.pending
        if pending is None or tap.get("question") != pending.number:
            return
        self._put(number, visitor._replace(pending=None))
        answer = pending.chosen_by(tap)
        if answer and self._still_stands(box, visitor, pending):
            if isinstance(pending.action, do.KeepSecretWords):
                self._keep_words(number, pending.action, box.state.preferences.language)
                return
            for action in answer.actions:
                box.act(action)
            if isinstance(pending.action, do.Join) and pending.claimant is not None:
                self._put(pending.claimant, Visitor(box.state.phone_seats.key, pending.action.token))
            if isinstance(pending.action, do.RemoveDeck):
                self._remove_deck(pending.action.name)

    def _answer_claim(self, box: Box, host: int, tap: Message) -> None:
        for number, visitor in self._visitors.items():
            if number != tap.get("visitor") or not visitor.claim or visitor.claim != tap.get("name"):
                continue
            if tap["do"] == Verb.GIVE_SEAT:
                self._act_or_ask(box, host, do.Join(visitor.claim, new_token()), as_host=True, claimant=number)
            else:
                self._put(number, visitor._replace(claim="").with_note(N_("The host said no. Choose another name.")))


def _act_or_refuse(box: Box, action: do.Action) -> None:
    if refusal := box.rule_on(action).refusal:
        raise Refused(refusal)
    box.act(action)
