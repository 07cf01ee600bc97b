"""Plays notes on a buzzer, without a thread: the game's loop calls `advance` whenever a note ends."""

import logging
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from .gpio import Pin, PinFactory, close_output, open_output
from .presets import Wiring

log = logging.getLogger(__name__)

LOWEST_HERTZ, HIGHEST_HERTZ = 110, 7000


class Note(NamedTuple):
    """A pitch, or with 0 hertz a rest. lgpio can start a tone 20 ms late, so a note should last 40 ms or more."""

    hertz: int
    seconds: float


class Buzzer:
    """A passive buzzer plays the pitches, an active one only the rhythm. A faulty driver just makes it silent."""

    def __init__(self, wiring: Wiring, pins: PinFactory) -> None:
        self.problem: str | None = None
        self._passive = wiring.buzzer == "passive"
        self._notes: deque[tuple[int, float]] = deque()  # Each note's pitch and the time at which it ends.
        self._hertz: int | None = 0  # None after a driver error, when the pin's state is unknown.
        self._device = None if wiring.buzzer == "none" else open_output("buzzer_pin", wiring.buzzer_pin, pins)

    def play(self, notes: Sequence[Note], now: float) -> None:
        """Start these notes in place of whatever is sounding."""
        self._notes.clear()
        if self._device is not None:
            end = now
            for note in notes:
                end += note.seconds
                self._notes.append((note.hertz, end))
        self.advance(now)

    def advance(self, now: float) -> float | None:
        """Sound the note that is due, and return the time at which it ends."""
        while self._notes and self._notes[0][1] <= now:
            self._notes.popleft()
        hertz, end = self._notes[0] if self._notes else (0, None)
        self._set_pitch(hertz)
        return end

    def close(self) -> None:
        self._notes.clear()
        self._set_pitch(0)
        if self._device is not None:
            close_output(self._device)
        self._device = None

    def _set_pitch(self, hertz: int) -> None:
        if self._device is None or hertz == self._hertz:
            return
        pin = self._device.pin
        try:
            if not hertz:
                _silence(pin)
            elif self._passive:
                pin.frequency = min(max(hertz, LOWEST_HERTZ), HIGHEST_HERTZ)
                pin.state = 0.5
            else:
                pin.state = 1
            self._hertz = hertz
        except Exception as error:
            self._hertz = None
            if self.problem is None:
                self.problem = (
                    f"The buzzer's driver failed ({error!r}). "
                    'Run `thirty-seconds doctor`, or set buzzer = "none" under [box].'
                )
                log.warning("%s", self.problem)


def _silence(pin: Pin) -> None:
    """Leave the pin low, where a buzzer does not hiss, and PWM off, since even at zero duty it keeps a thread busy."""
    try:
        if pin.frequency is not None:
            pin.state = 0
            pin.frequency = None
    finally:
        pin.state = 0  # Stopping PWM leaves the pin wherever it was in its cycle.
