"""Opening the pins either works with the chosen backend or says why not.

The Pi is a folder with the files of /sys, /proc and /dev, and the compiled libraries are small Python files on the
import path. gpiozero's backends are the real ones.
"""

import os
import sys
from pathlib import Path

import pytest
from gpiozero import Device
from gpiozero.pins import local
from gpiozero.pins.mock import MockFactory

from thirty_seconds_hal.buttons import Buttons
from thirty_seconds_hal.buzzer import Buzzer, Note
from thirty_seconds_hal.errors import HardwareError
from thirty_seconds_hal.gpio import explain_pin_errors, open_pins
from thirty_seconds_hal.presets import Key, Wiring

PI_3, PI_4, PI_5 = "brcm,bcm2835-gpio", "brcm,bcm2711-gpio", "raspberrypi,rp1-gpio"

LGPIO = """
import os
os.chdir(os.environ["LG_WD"])
open(".lgd-nfy0", "w").close()
BOTH_EDGES = RISING_EDGE = FALLING_EDGE = SET_PULL_NONE = 0
opened = []
gpiochip_open = opened.append
"""
RPI_GPIO = """
BCM = IN = OUT = I2C = SPI = HARD_PWM = SERIAL = UNKNOWN = PUD_UP = PUD_DOWN = PUD_OFF = BOTH = RISING = FALLING = 0
setmode = setwarnings = lambda value: None
"""
BACKENDS = ("lgpio", "RPi", "RPi.GPIO", "gpiozero.pins.lgpio", "gpiozero.pins.rpigpio")


class FakeComputer:
    def __init__(self, root):
        self.root = root

    def write(self, name, text=""):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def chip(self, number, kind=None):
        self.write(f"dev/gpiochip{number}")
        self.write(f"sys/bus/gpio/devices/gpiochip{number}/{'of_node/compatible' if kind else 'uevent'}", f"{kind}\0")

    def open(self, **settings):
        return open_pins(Wiring(**settings), self.root / "run", self.root)

    def open_error(self, **settings):
        with pytest.raises(HardwareError) as error:
            self.open(**settings)
        return str(error.value)


@pytest.fixture
def computer(tmp_path, monkeypatch):
    computer = FakeComputer(tmp_path)
    computer.write("lib/lgpio.py", LGPIO)
    computer.write("lib/RPi/__init__.py")
    computer.write("lib/RPi/GPIO.py", RPI_GPIO)
    computer.write("proc/sys/kernel/osrelease", "6.1.21-v8+\n")
    monkeypatch.syspath_prepend(tmp_path / "lib")
    monkeypatch.setattr(local, "get_pi_revision", lambda: 0xA02082)
    monkeypatch.setattr(Device, "pin_factory", None)
    for variable in ("GPIOZERO_PIN_FACTORY", "LG_WD", "RPI_LGPIO_CHIP"):
        monkeypatch.setenv(variable, "")  # So that what open_pins sets is undone too.
        monkeypatch.delenv(variable)
    yield computer
    for name in BACKENDS:
        sys.modules.pop(name, None)


@pytest.fixture
def pi(computer):
    computer.chip(0, PI_3)
    return computer


@pytest.mark.parametrize(("number", "kind"), [(0, PI_3), (0, PI_4), (0, PI_5), (4, PI_5), (15, PI_5)])
def test_a_kernel_update_that_renumbers_the_chips_does_not_break_the_buttons(computer, number, kind):
    computer.chip(1, "raspberrypi,firmware-gpio")
    computer.chip(10, "brcm,brcmstb-gpio")
    computer.chip(number, kind)
    assert computer.open().chip == number
    assert sys.modules["lgpio"].opened == [number]


def test_a_usb_serial_cable_does_not_crash_start_up(computer):
    computer.chip(0)
    computer.chip(2, PI_4)
    assert computer.open().chip == 2


def test_a_chip_that_is_set_by_hand_wins(pi):
    pi.chip(3)
    assert pi.open(gpio_chip=3).chip == 3
    assert "no /dev/gpiochip7" in pi.open_error(gpio_chip=7)


def test_a_pi_whose_chip_is_not_recognised_is_told_to_set_it(computer):
    computer.write("proc/device-tree/model", "Raspberry Pi 6 Model B\0")
    assert "set gpio_chip" in computer.open_error()


@pytest.mark.parametrize("backend", ["lgpio", "rpigpio"])
def test_a_pc_is_pointed_to_the_simulator(computer, backend):
    assert "run `thirty-seconds-sim`" in computer.open_error(backend=backend)


def test_a_board_that_gpiozero_does_not_know_is_reported_at_once(pi, monkeypatch):
    def unknown():
        raise local.PinUnknownPi("unable to locate Pi revision")

    monkeypatch.setattr(local, "get_pi_revision", unknown)
    assert "unable to locate Pi revision" in pi.open_error()


def test_a_user_outside_the_gpio_group_is_told_how_to_join(pi, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert "usermod -aG gpio" in pi.open_error()


def test_starting_in_an_unwritable_directory_works_and_the_process_stays_there(pi):
    here = Path.cwd()
    pi.open()
    assert ((pi.root / "run/.lgd-nfy0").exists(), Path.cwd()) == (True, here)


def test_a_pipe_directory_that_is_already_chosen_is_kept(pi, monkeypatch):
    monkeypatch.setenv("LG_WD", str(pi.root / "chosen"))
    pi.open()
    assert [pipe.parent.name for pipe in pi.root.glob("*/.lgd-nfy0")] == ["chosen"]


def test_a_pipe_directory_that_cannot_be_used_is_named(pi):
    pi.write("run")
    assert "Set LG_WD" in pi.open_error()


@pytest.mark.parametrize(("source", "cause"), [("raise ImportError", "not installed"), ("", "empty placeholder")])
def test_lgpio_that_pip_could_not_install_is_not_replaced_by_another_backend(pi, source, cause):
    pi.write("lib/lgpio.py", source)
    error = pi.open_error()
    assert cause in error
    assert "apt install python3-lgpio" in error


def test_the_original_rpi_gpio_works_on_an_older_kernel(pi):
    assert type(pi.open(backend="rpigpio")).__name__ == "RPiGPIOFactory"


@pytest.mark.parametrize("kernel", ["6.6.20+rpt-rpi-v8", "6.12.47+rpt-rpi-v6", "7.0"])
def test_the_original_rpi_gpio_is_refused_on_a_kernel_where_it_cannot_watch_buttons(pi, kernel):
    pi.write("proc/sys/kernel/osrelease", kernel)
    assert f'this is {kernel}. Set backend = "lgpio"' in pi.open_error(backend="rpigpio")


def test_the_original_rpi_gpio_is_refused_on_a_pi_5(computer):
    computer.chip(4, PI_5)
    assert "Raspberry Pi 5" in computer.open_error(backend="rpigpio")


@pytest.mark.parametrize(
    ("source", "cause"), [("raise ImportError", "not installed"), ("raise RuntimeError", "does not know this board")]
)
def test_rpi_gpio_that_cannot_be_imported_is_not_replaced_by_another_backend(pi, source, cause):
    pi.write("lib/RPi/GPIO.py", source)
    assert cause in pi.open_error(backend="rpigpio")


def test_rpi_lgpio_works_on_a_pi_5_with_a_new_kernel(computer):
    computer.chip(15, PI_5)
    computer.write("proc/sys/kernel/osrelease", "6.18.1")
    computer.write("lib/RPi/GPIO.py", "import lgpio" + RPI_GPIO)
    assert type(computer.open(backend="rpigpio")).__name__ == "RPiGPIOFactory"
    assert os.environ["RPI_LGPIO_CHIP"] == "15"


def test_the_environment_overrules_the_configured_backend(pi, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "rpigpio")
    assert type(pi.open()).__name__ == "RPiGPIOFactory"
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mokc")
    assert "GPIOZERO_PIN_FACTORY=mokc" in pi.open_error()


@pytest.mark.parametrize("already_set", [False, True])
def test_mock_pins_can_be_driven_and_heard_through_gpiozeros_own_factory(computer, monkeypatch, already_set):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setenv("GPIOZERO_MOCK_PIN_CLASS", "mockpwmpin")  # as the `thirty-seconds` command does
    if already_set:
        Device.pin_factory = MockFactory()
    else:
        computer.open()
    got, sounder = Device.pin_factory.pin(22), Device.pin_factory.pin(18)
    pins = computer.open()
    buttons, buzzer = Buttons(Wiring(), pins, lambda: 1.0, lambda: None), Buzzer(Wiring(), pins)
    got.drive_low()
    buzzer.play([Note(440, 1)], 0)
    assert (list(buttons.presses()), sounder.frequency, sounder.state) == ([(Key.GOT, 1.0)], 440, 0.5)


@pytest.mark.parametrize(
    ("message", "fix"),
    [
        ("'GPIO busy'", "sudo systemctl stop thirty-seconds"),
        ("Failed to add edge detection", 'backend = "lgpio"'),
        ("No access to /dev/mem.  Try running as root!", "usermod -aG gpio"),
        ("something new", "thirty-seconds doctor"),
    ],
)
def test_a_backends_error_about_a_pin_comes_with_its_fix(message, fix):
    with pytest.raises(HardwareError, match=f"BCM 4 for roll_pin.*{fix}"), explain_pin_errors("roll_pin", 4):
        raise RuntimeError(message)
