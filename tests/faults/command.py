"""The real command in a process of its own, in real time. Nothing is timed: each step waits for what it expects."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pixels
from saved import read_state
from thirty_seconds.panel.controls import GUARD
from thirty_seconds.presenters.status import status
from thirty_seconds_hal.presets import Key, Wiring
from thirty_seconds_sim.virtual_pi import VirtualPi

PATIENCE = 60


def until(condition):
    give_up = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < give_up, "The condition did not come true in time."
        time.sleep(0.02)


class Command:
    def __init__(self, folder, name, config_file, data_dir, **environment):
        folder.mkdir()
        self._folder, self._data_dir = folder, data_dir
        for record in ("bus", "buzzer"):
            (folder / record).touch()
        os.mkfifo(folder / "pins")
        self._pins = os.open(folder / "pins", os.O_RDWR)
        self._pi, self._transfers = VirtualPi(Wiring()), 0
        arguments = [folder, name, "--config", config_file, "--data-dir", data_dir]
        with (folder / "output").open("w") as output:
            self.process = subprocess.Popen(
                [sys.executable, Path(__file__).with_name("on_mock_pins.py"), *arguments],
                env=os.environ | {"GPIOZERO_PIN_FACTORY": "mock"} | environment,
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
            )

    def end(self):
        self.process.kill()
        self.process.communicate()
        os.close(self._pins)

    def exit_status(self):
        self.process.wait(PATIENCE)
        assert "Traceback" not in self.output
        return self.process.returncode

    @property
    def output(self):
        return (self._folder / "output").read_text()

    @property
    def buzzer_levels(self):
        return [float(level) for level in (self._folder / "buzzer").read_text().split()]

    @property
    def saved(self):
        state = read_state(self._data_dir)
        return status(state, 0) if state else {}

    def picture(self):
        """What a panel that had been sent the recorded bytes would show."""
        transfers = (self._folder / "bus").read_text().split("\n")[self._transfers : -1]
        self._transfers += len(transfers)
        for transfer in map(bytes.fromhex, filter(None, transfers)):
            self._pi.bus.i2c_rdwr(self._pi.bus.write_message(transfer[0], transfer[1:]))
        return self._pi.picture()

    def shows(self, text):
        return pixels.shows(self.picture(), text)

    def wait_to_show(self, *texts):
        until(lambda: all(map(self.shows, texts)))

    def push(self, key, down=True):
        os.write(self._pins, f"{Wiring().keys[Key(key)]} {'drive_low' if down else 'drive_high'}\n".encode())

    def tap(self, *keys):
        for key in keys:
            self.push(key)
            self.push(key, down=False)

    def press(self, key):
        """Wait first, because the box ignores the button that brought up this screen for a second."""
        time.sleep(GUARD)
        self.tap(key)
