"""The panel as a whole: which screen shows, how brightly, and which cue is due. It follows the box's state."""

from dataclasses import replace
from math import inf
from typing import NamedTuple

from PIL.Image import Image

from thirty_seconds.box import Box
from thirty_seconds.connectivity import Connectivity
from thirty_seconds.game.box_state import BoxState
from thirty_seconds.game.play.game import Game, Phase
from thirty_seconds.game.play.turn import STOP_SECONDS
from thirty_seconds.language import N_, _, set_language
from thirty_seconds.panel.canvas import Canvas
from thirty_seconds.panel.confirming import Confirmation
from thirty_seconds.panel.controls import Controls
from thirty_seconds.panel.cues import Cue, begins_last_round, cue_for
from thirty_seconds.panel.inviting import draw_invitation
from thirty_seconds.panel.legend import Legend, Marks, draw_hint, draw_legend
from thirty_seconds.panel.running_cursor import HeldSince
from thirty_seconds.panel.screens import after, before, clock, results
from thirty_seconds.panel.screens.hotspot import Steps
from thirty_seconds.panel.screens.parts import message
from thirty_seconds.panel.spellings import spellings
from thirty_seconds.store.saving import Loss
from thirty_seconds_hal.display import Brightness
from thirty_seconds_hal.presets import Key

DIM_AFTER, DARK_AFTER = 120.0, 600.0
TICKING_SECONDS = 5  # at the end of a turn
WARNING_BEAT = 2.0  # A warning and the legend take turns, each for this long.
SET_UP_SHOWN = 5.0  # With phones on, the home screen shows how to join, and the set-up for this long after a press.
IDLE_PHASES = (Phase.HOME, Phase.READY, Phase.OVER)

# A notice is a heading and a text. It fills the screen until a press.
DAMAGE_NOTICES = {
    Loss.NOTHING: (N_("DAMAGED FILE"), N_("The box had a second copy. All your games are safe.")),
    Loss.TURN: (N_("DAMAGED FILE"), N_("Your scores are safe, but the last turn may have to be played again.")),
    Loss.MORE: (N_("SORRY"), N_("The saved game could not be read. It has been set aside, not deleted.")),
}


class Frame(NamedTuple):
    image: Image
    brightness: Brightness
    watch: bool  # whether the picture matters enough to keep checking that the display still has it


class Picture(NamedTuple):
    canvas: Canvas
    lines: list[str]  # all its text but the legend's
    legend: Legend


class Panel:
    def __init__(self, box: Box, connectivity: Connectivity, marks: Marks, on_a_pc: bool = False) -> None:
        self.controls = Controls(box, connectivity)
        self.confirmation = Confirmation(box)
        self.forward: tuple[int, ...] = ()  # the buttons to light with the latest frame
        self._box, self._connectivity, self._marks, self._on_a_pc = box, connectivity, marks, on_a_pc
        self._state = box.state  # the state as far as the panel has followed it
        self._previous: BoxState | None = None  # before the latest change of screen; None after power-on
        self._notice: tuple[str, str] | None = None
        self._cue: Cue | None = None
        self._shown_since = self._last_activity = box.now
        self._set_up_until = -inf
        self._hotspot_steps: Steps | None = None  # set while the hotspot's steps are showing
        self._clock_second = 0  # the clock's whole seconds, as last seen
        self._drawn_from: object = None
        self._frame_due = -inf

    def advance(self, now: float, held_since: HeldSince = lambda _key: None) -> None:
        """Let time pass, for the box too. Call it before each press, with the time of that press."""
        self._box.advance(now)
        self._follow()
        if cue := self.controls.check_hold(held_since):
            self._cue = cue
            self.redraw()
        self._follow(by_buttons=True)
        game = self._state.game
        if game and game.phase is Phase.RUNNING:
            second = clock.whole_seconds(game.turn.seconds_left(self._box.now))
            if second < self._clock_second and second <= TICKING_SECONDS:
                self._cue = self._cue or Cue.TICK
            self._clock_second = second
        elif loss := self._box.take_damage_report():
            self._notice = DAMAGE_NOTICES[loss]
            self.redraw()
        elif reason := self._connectivity.take_wifi_failure():
            self._notice, self._last_activity = (N_("NOT JOINED"), reason), self._box.now
            self.redraw()

    def press(self, key: Key) -> None:
        was_dark = self.brightness is Brightness.OFF
        self._last_activity = self._box.now
        self.redraw()
        if was_dark or self._box.off_at < inf:
            return
        if self.confirmation.takes_presses:
            self._cue = self.confirmation.press(key) or self._cue
            self._follow()
            return
        if self._notice:
            self._notice = None
            return
        turning = key is Key.GOT and self._hotspot_steps
        if turning:
            turning.turn(self._box.now)
            if not self._state.at_home:  # At home the press goes on, because it may be the start of a hold.
                return
        cue = self.controls.press(key)
        self._set_up_until = -inf if self.controls.wants_invitation or turning else self._box.now + SET_UP_SHOWN
        self._follow(by_buttons=True)
        self._cue = self._cue or cue

    def take_cue(self) -> Cue | None:
        cue, self._cue = self._cue, None
        return cue

    def redraw(self) -> None:
        self._frame_due = -inf

    def frame(self) -> Frame | None:
        """The picture, if it may have changed."""
        self._follow()
        box = self._box
        drawn_from = (self._connectivity.invitation, self._connectivity.wifi, box.warning, box.expects_mix)
        if drawn_from == self._drawn_from and not box.has_reached(self._frame_due):
            return None
        (canvas, _lines, legend), brightness = self.draw(), self.brightness
        self.forward = () if brightness is Brightness.OFF else legend.lit
        awake = brightness is Brightness.FULL
        self._drawn_from = drawn_from
        self._frame_due = min(box.next_of(self._timers()), box.now + canvas.fresh_for if awake else inf)
        return Frame(canvas.image, brightness, awake and box.state.phase not in IDLE_PHASES)

    def wake_at(self) -> float:
        """When `advance` is next needed. A frame that is already due, but has not been taken, does not count."""
        return min(self._box.wake_at(), self._box.next_of([*self._timers(), self._frame_due]))

    @property
    def brightness(self) -> Brightness:
        in_a_turn = self._box.state.phase in (Phase.ROLLED, Phase.RUNNING)
        if in_a_turn or not self._box.has_reached(self._last_activity + DIM_AFTER):
            return Brightness.FULL
        if self._box.has_reached(self._last_activity + DARK_AFTER):
            return Brightness.OFF
        return Brightness.FULL if self._on_a_pc else Brightness.DIM  # Dimming only serves to spare an OLED.

    def draw(self) -> Picture:
        self._follow()
        box = self._box
        set_language(box.state.preferences.language)
        canvas = Canvas(box.now - self._shown_since, spellings(box.state))
        legend = self._draw_screen(canvas) or Legend(drawn=False)
        hint = self.controls.hint
        warning = box.warning or self._connectivity.warning
        if legend.drawn and warning and box.state.phase is not Phase.RUNNING and canvas.beat(WARNING_BEAT) % 2 == 0:
            hint = hint or warning
        if legend.drawn and hint:
            draw_hint(canvas, _(hint))
            legend = Legend(lit=legend.lit, drawn=False)
        lines = [fitted.text for _x, _y, fitted in canvas.written]
        if legend.drawn:
            draw_legend(canvas, legend, self._marks)
        return Picture(canvas, lines, legend)

    def _follow(self, by_buttons: bool = False) -> None:
        if self.confirmation.follow():
            self._last_activity = self._box.now
            self.redraw()
        was, state = self._state, self._box.state
        if state is was:
            return
        self._state = state
        # A phone that only connects does not wake the screen, and nor does the time limit's counting down.
        party = replace(was.party, time_limit=state.party.time_limit)
        if replace(was, party=party, presence=state.presence) != state:
            self._last_activity = self._box.now
        self.redraw()
        self.controls.follow(was, state, by_buttons)
        self._cue = cue_for(was, state) or self._cue
        if state.scene_id != was.scene_id or (state.phase is Phase.READY and begins_last_round(was, state)):
            self._previous, self._shown_since = was, self._box.now
            self._clock_second, self._set_up_until, self._notice = 0, -inf, None

    def _timers(self) -> tuple[float, ...]:
        """The times at which something changes without a press, animations aside."""
        game, next_tick = self._state.game, inf
        if game and game.turn.deadline is not None:
            next_tick = game.turn.deadline - min(TICKING_SECONDS, self._clock_second - 1)
        return *self.controls.timers(), next_tick, self._last_activity + DIM_AFTER, self._last_activity + DARK_AFTER

    def _draw_screen(self, canvas: Canvas) -> Legend | None:
        box, game = self._box, self._box.state.game
        steps, self._hotspot_steps = self._hotspot_steps, None  # The steps start afresh after any other screen.
        if box.off_at < inf:
            advice = _("Your game is saved.") if self._on_a_pc else _("Wait 30 seconds, then unplug.")
            message(canvas, _("GOODBYE"), advice)
            return None
        if self.confirmation.menu:
            return self.confirmation.menu.draw(canvas)
        if self._notice:
            message(canvas, *map(_, self._notice))
            return Legend("", _("OK"), "", lit=(1,))
        if self.controls.menu:
            return self.controls.menu.draw(canvas)
        home_invites = game is None and box.state.phones_on and not box.warning
        if self.controls.wants_invitation or (home_invites and box.has_reached(self._set_up_until)):
            if self._connectivity.wifi and self._connectivity.wifi.hotspot:
                self._hotspot_steps = steps or Steps(box.now)
            return draw_invitation(canvas, box, self._connectivity, self._hotspot_steps, self._marks)
        if game is None:
            canvas.stale_in(self._set_up_until - box.now if home_invites else inf)
            return before.home(canvas, box.state)
        return self._draw_game(canvas, game)

    def _draw_game(self, canvas: Canvas, game: Game) -> Legend | None:
        box, state, previous = self._box, self._box.state, self._previous.game if self._previous else None
        match game.phase:
            case Phase.READY:
                return before.ready(canvas, state, game, previous)
            case Phase.ROLLED:
                just_rolled = previous is not None and previous.phase is Phase.READY
                return before.rolled(canvas, state, game, just_rolled, box.expects_mix)
            case Phase.RUNNING:
                return clock.running(canvas, state, game, box.now)
            case Phase.PAUSED if state.words_are_out_of_sight and self.controls.turning_box:
                return clock.face_the_box(canvas, state, game)
            case Phase.PAUSED:
                return clock.paused(canvas, state, game)
            case Phase.STOP:
                canvas.age = box.now + STOP_SECONDS - (game.turn.stop_until or 0)
                after.stop(canvas)
                return None
            case Phase.TALLY:
                return after.tally(canvas, state, game, self.controls.may_foul)
            case Phase.FOUL:
                return after.foul(canvas, state, game)
        return results.over(canvas, state, game, self.controls.results_page, previous is not None)
