"""The one owner of the state. It never sleeps or waits: it is told the time, and says when it next needs waking."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from thirty_seconds.completing import Completer, word_request
from thirty_seconds.decks.dealer import Dealer, Preview
from thirty_seconds.game import actions as do
from thirty_seconds.game.box_state import BoxState, powered_on, with_seats_of, without_deadlines
from thirty_seconds.game.game import Game, Phase, Turn
from thirty_seconds.game.names import TOPICS
from thirty_seconds.game.phone_seats import Invitation
from thirty_seconds.game.reducer import apply, tick
from thirty_seconds.game.rules import Words
from thirty_seconds.game.rulings import Ruling, rule_on
from thirty_seconds.game.setup import Setup
from thirty_seconds.game.turn import EPSILON
from thirty_seconds.language import N_, set_language
from thirty_seconds.store.saving import Loss, Store

if TYPE_CHECKING:
    from thirty_seconds.wifi.manager import WifiManager
    from thirty_seconds.wifi.status import WifiStatus

SAVE_CLOCK_EVERY = 1.9  # With the write itself, a power cut then gives back no more than two seconds.
GOODBYE_SECONDS = 3.0
PRESS_WITHIN = 60.0  # A request that nobody has answered by then is refused.
_BEFORE_A_DEAL = (Phase.HOME, Phase.READY, Phase.ROLLED)
_CLOCK_IN_USE = (Phase.RUNNING, Phase.STOP)

Job = Callable[["Box"], object]  # Other threads reach the box by posting one of these to the game's thread.
Post = Callable[[Job], None]


class PressRequest(NamedTuple):
    title: str
    text: str
    on_answer: Callable[[bool], object]
    expires_at: float


class Box:
    def __init__(
        self,
        state: BoxState,
        store: Store,
        dealer: Dealer,
        card_fits: Callable[[list[str]], bool],
        seed: int,
        now: float,
        standard_setup: Setup | None = None,
    ) -> None:
        """`card_fits` tells whether the panel can show these words all at once."""
        self.state, self.now = state, now
        self.on_phones: frozenset[str] = frozenset()  # the players whose phones are connected and in sight
        self.last_heard: Mapping[str, float] = {}  # of the players whose phones have fallen silent, or gone
        self.turn_began_in = state.scene_id - 1  # A scene. Powering on has added one, if the clock was running.
        self._last_run: Turn | None = None  # the turn as it was when its clock last ran
        self.invitation: Invitation | None = None  # while the phones' server is running
        self.wifi: WifiStatus | None = None  # while phones are on, on a Pi that has a radio
        self.wifi_manager: WifiManager | None = None
        self._wifi_failure = ""
        self.off_at = inf
        self.press_request: PressRequest | None = None
        self._store, self._dealer = store, dealer
        self._completer = Completer(dealer, card_fits, seed, state.scene_id, standard_setup)
        self._saved, self._saved_at = store.saved, now
        self.prepare_words()

    def advance(self, now: float) -> None:
        self.now = max(self.now, now)
        set_language(self.state.preferences.language)
        self._set_state(tick(self.state, self._game_time))
        if self.phone_is_away and self.state.phase in _CLOCK_IN_USE:
            left = self._left_when_last_heard
            self.act(do.Rewind(left) if left else do.Pause())
        if self.press_request and self.has_reached(self.press_request.expires_at):
            self.answer_request(False)

    def has_reached(self, time: float) -> bool:
        return self.now >= time - EPSILON

    def next_of(self, times: Iterable[float]) -> float:
        """The earliest of these times that is still to come."""
        return min([time for time in times if time > self.now + EPSILON], default=inf)

    def rule_on(self, action: do.Action) -> Ruling:
        """Ask this before acting on anything that the players may have to confirm."""
        return rule_on(self.state, action, self._game_time)

    def act(self, action: do.Action) -> bool:
        """Every button and phone comes through here. Returns whether the action fitted the moment."""
        after = apply(self.state, action, self._game_time)
        if after is self.state:
            return False
        # Words are dealt only now that the action is known to count, so that none is wasted.
        completed = self._completer.completed(self.state, action, self._describer_has_phone)
        self._set_state(after if completed is action else apply(self.state, completed, self._game_time))
        return True

    def save(self, even_the_clock: bool = False) -> bool:
        """Hand the store what is due, and return whether there was anything."""
        clock_due = self._clock_runs and (even_the_clock or self.has_reached(self._saved_at + SAVE_CLOCK_EVERY))
        if self.state is self._saved and not clock_due:
            return False
        self._saved, self._saved_at = self.state, self.now
        self._store.save(without_deadlines(self.state, self.now))
        return True

    def restore(self) -> None:
        """Go on from the back-up that `backup.checking` has prepared. This waits for the card, so no clock may run."""
        self.save()
        self._store.restore()
        self._dealer.start_afresh()
        self._saved = self._store.saved
        self.state = with_seats_of(powered_on(self._saved or BoxState()), self.state)
        self.prepare_words()

    def wake_at(self) -> float:
        """When `advance` is next needed."""
        game, times = self.state.game, [self.off_at, self._saved_at + SAVE_CLOCK_EVERY if self._clock_runs else inf]
        if game:
            times += [game.turn.deadline or inf, game.turn.stop_until or inf]
        if self.press_request:
            times.append(self.press_request.expires_at)
        return self.next_of(times)

    def ask_for_press(self, title: str, text: str, on_answer: Callable[[bool], object]) -> None:
        """Have the panel ask a question, already translated, that only someone at the box can answer.

        `on_answer` is called once, on the game's thread: with False after No, a minute's silence or a newer request.
        """
        older, self.press_request = self.press_request, PressRequest(title, text, on_answer, self.now + PRESS_WITHIN)
        if older:
            older.on_answer(False)

    def answer_request(self, yes: bool) -> None:
        request, self.press_request = self.press_request, None
        if request:
            request.on_answer(yes)

    def deck_names(self) -> Sequence[str]:
        return self._dealer.library.names()

    @property
    def words_preview(self) -> Preview | None:
        """What the next game will be played with, once the dealer has looked."""
        return self._dealer.preview if self.state.at_home and self.state.setup.words is Words.DECK else None

    @property
    def deck_topics(self) -> tuple[str, ...]:
        """The topics on the board, unless the set-up names its own."""
        if self.state.game:
            return self.state.game.topics
        return self.words_preview.topics if self.words_preview else TOPICS

    def prepare_words(self) -> None:
        """Have the dealer look at the decks again, and shuffle ahead of the next deal."""
        if self.state.shown_setup.words is Words.DECK:
            self._dealer.expect(word_request(self.state, self._describer_has_phone))

    @property
    def phone_is_away(self) -> bool:
        """Whether this turn's words went to a phone that is no longer there."""
        game = self.state.game
        return bool(game and game.turn.on_phone and game.turn.describer not in self.on_phones)

    def set_on_phones(self, names: frozenset[str], last_heard: Mapping[str, float]) -> None:
        self.on_phones, self.last_heard = names, last_heard

    def set_invitation(self, invitation: Invitation | None) -> None:
        self.invitation = invitation

    def set_wifi_manager(self, manager: WifiManager) -> None:
        self.wifi_manager = manager

    def set_wifi(self, status: WifiStatus) -> None:
        if self.wifi and self.wifi.joining and not status.joining:
            self._wifi_failure = status.failure_text
            if not status.join_failure:
                self._free_the_seats()
        self.wifi = status if status.available else None

    def switch_wifi(self, own: bool) -> None:
        """Go over to the box's own Wi-Fi, or back to a home network."""
        if self.wifi_manager:
            self.wifi_manager.switch(own)
            self._free_the_seats()

    def take_wifi_failure(self) -> str:
        """Why a network could not be joined, once. It is not yet translated."""
        reason, self._wifi_failure = self._wifi_failure, ""
        return reason

    def _free_the_seats(self) -> None:
        """A browser keeps its seat's token for one address only, so on another network nobody could get back in."""
        self.act(do.NewJoinCode())

    def switch_off(self) -> None:
        self.off_at = self.now + GOODBYE_SECONDS

    def take_damage_report(self) -> Loss | None:
        return self._store.take_damage_report()

    @property
    def warning(self) -> str:
        """What the players should know is wrong. It is not yet translated."""
        if self._store.failing:
            return N_("The game is NOT being saved")
        if self.state.shown_setup.words is Words.DECK:
            if self._dealer.missing and self.state.phase in (*_BEFORE_A_DEAL, Phase.PAUSED):
                return N_("A chosen deck is missing")
            if self._dealer.off_topic and self.state.phase is Phase.ROLLED:
                return N_("No such words: you get a mix")
        return ""

    @property
    def _clock_runs(self) -> bool:
        return self.state.phase is Phase.RUNNING

    @property
    def _left_when_last_heard(self) -> float:
        """The seconds that the describer had when the phone with the words fell silent, or 0 if it has not."""
        run = self._last_run
        if run and run.on_phone and run.describer in self.last_heard and self.state.phase in _CLOCK_IN_USE:
            return min(run.left, run.seconds_left(self.last_heard[run.describer]))
        return 0

    @property
    def _game_time(self) -> float:
        """STOP lasts until a silent phone is heard again or given up, because the count shows everyone the words."""
        deadline = self._last_run.deadline if self._last_run and self._left_when_last_heard else None
        return self.now if deadline is None else min(self.now, deadline)

    def _set_state(self, state: BoxState) -> None:
        before, self.state = self.state, state
        if state is before:
            return
        if before.last and state.last and before.last.number != state.last.number and before is not self._saved:
            self._store.save(before)  # The game before this one must reach the history as it last was.
        if before.game and before.phase is Phase.RUNNING:
            self._last_run = before.game.turn
        if state.game and state.phase is Phase.RUNNING:
            self._last_run = state.game.turn
        if not _is_same_turn(before.game, state.game):
            self.turn_began_in = state.scene_id
        if state.phase in _BEFORE_A_DEAL:
            self.prepare_words()

    @property
    def _describer_has_phone(self) -> bool:
        return self.state.game is not None and self.state.game.turn.describer in self.on_phones


def _is_same_turn(before: Game | None, after: Game | None) -> bool:
    """Whether a turn was under way and still is. One that is played again counts as another."""
    return bool(before and after and before.turn.begun and after.turn.begun and len(before.log) == len(after.log))
