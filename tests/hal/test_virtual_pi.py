"""The virtual Pi is checked against luma's own drivers, so that it and our driver cannot share a mistake."""

import subprocess
import sys

import pytest
from luma.oled import device as luma
from PIL import Image, ImageChops

from thirty_seconds_hal.buzzer import Buzzer, Note
from thirty_seconds_hal.presets import PRESETS, Key, Wiring
from thirty_seconds_sim.virtual_pi import VirtualPi

pytestmark = pytest.mark.filterwarnings("ignore:.*getdata:DeprecationWarning")


def stock_driver(pi, name=None):
    return getattr(luma, name or pi.wiring.display)(pi.connect(), rotate=pi.wiring.rotate // 90)


@pytest.mark.parametrize("rotate", [0, 180])
@pytest.mark.parametrize("bus", ["i2c", "spi"])
@pytest.mark.parametrize("display", ["ssd1306", "ssd1309", "sh1106"])
def test_lumas_own_drivers_draw_the_right_picture(noise, display, bus, rotate):
    pi = VirtualPi(Wiring(display=display, bus=bus, rotate=rotate))
    stock_driver(pi).display(noise())
    assert pi.picture().tobytes() == noise().tobytes()


@pytest.mark.parametrize(("display", "size"), [("ssd1306", 1034), ("sh1106", 1080)])
def test_a_stock_frame_is_counted_with_its_address_bytes(noise, display, size):
    pi = VirtualPi(Wiring(display=display))
    transfers = []
    driver = stock_driver(pi)
    before = pi.bus_bytes
    pi.on_transfer = transfers.append
    driver.display(noise())
    assert pi.bus_bytes - before == sum(transfers) == size


def test_lumas_ssd1306_driver_leaves_most_of_an_sh1106_as_noise():
    pi = VirtualPi(Wiring(display="sh1106"))
    stock_driver(pi, "ssd1306").clear()
    assert pi.picture().histogram()[0] < 0.7 * 128 * 64


def test_a_new_panel_is_dark_and_full_of_garbage_and_an_ssd1306_needs_its_charge_pump():
    pi = VirtualPi(Wiring())
    serial = pi.connect()
    assert serial.status() & 0x40
    serial.command(0xAF)
    assert (pi.picture().getbbox(), serial.status() & 0x40) == (None, 0)
    serial.command(0x8D, 0x14)
    assert pi.picture().getbbox() == (0, 0, 128, 64)


@pytest.mark.parametrize(
    ("commands", "effect"),
    [
        ([0xA0], lambda image: image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)),
        ([0xC0], lambda image: image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)),
        ([0xA7], ImageChops.invert),
        ([0xA5], lambda image: image.point(lambda _: 255)),
        ([0x48], lambda image: ImageChops.offset(image, 0, -8)),
        ([0xD3, 3], lambda image: ImageChops.offset(image, 0, -3)),
    ],
)
def test_a_wrong_setting_shows_in_the_picture_and_is_announced(noise, commands, effect):
    pi = VirtualPi(Wiring(display="sh1106"))
    changes = []
    driver = stock_driver(pi)
    driver.display(noise())
    pi.on_change = lambda: changes.append(pi.picture().tobytes())
    driver.command(*commands)
    assert changes == [effect(noise()).tobytes()]


@pytest.mark.parametrize(("addressing", "lit"), [(0, (10, 8, 12, 16)), (1, (10, 8, 11, 24))])
def test_pixels_fill_a_window_across_or_down(addressing, lit):
    pi = VirtualPi(Wiring())
    driver = stock_driver(pi)
    driver.command(0x20, addressing, 0x21, 10, 11, 0x22, 1, 2)
    driver.data([0xFF, 0xFF])
    assert pi.picture().getbbox() == lit


def test_a_panel_on_the_other_chip_select_receives_nothing(make_bench, noise):
    bench = make_bench(Wiring(bus="spi", chip_select=1), configured=Wiring(bus="spi"))
    bench.show(noise())
    assert bench.pi.brightness == 0


@pytest.mark.parametrize("preset", PRESETS)
def test_a_power_cut_is_dark_and_silent_and_frees_the_pins(make_bench, noise, preset):
    bench = make_bench(PRESETS[preset])
    pi = bench.pi
    old_buttons = bench.buttons()
    old_buzzer = Buzzer(bench.wiring, pi.pins)
    bench.show(noise())
    old_buzzer.play([Note(440, 1), Note(880, 1)], 0)
    pi.press(Key.ROLL)
    list(old_buttons.presses())
    pi.power_cut()
    old_buzzer.advance(1)
    assert (pi.tone, pi.brightness, pi.picture().getbbox()) == (0, 0, None)
    buttons = bench.buttons()
    pi.press(Key.GOT)
    assert ([press.key for press in buttons.presses()], list(old_buttons.presses())) == ([Key.GOT], [])
    assert buttons.is_down(Key.ROLL)
    stock_driver(pi).display(noise())
    assert bench.shows(noise())


def test_many_presses_do_not_pile_up_pin_history(bench):
    buttons = bench.buttons()
    for _ in range(500):
        bench.pi.press(Key.GOT)
        bench.wait(1)
        bench.pi.release(Key.GOT)
        bench.wait(1)
    assert len(list(buttons.presses())) == 500
    assert len(bench.pi.pins.pin(22).states) < 100


WITHOUT_LINUX = """
import errno, sys
vars(errno).pop("EREMOTEIO", None)
sys.modules.update(dict.fromkeys(["fcntl", "smbus2", "spidev", "lgpio", "RPi"]))
from PIL import Image
from thirty_seconds_hal.display import Display
from thirty_seconds_hal.presets import PRESETS
from thirty_seconds_sim.virtual_pi import VirtualPi
for wiring in PRESETS.values():
    pi = VirtualPi(wiring)
    display = Display(wiring, pi.connect, float)
    for change in pi.unplug_display, pi.plug_display:
        change()
        display.show(Image.new("1", (128, 64), pi.plugged))
        display.work()
        print(pi.brightness)
"""


def test_it_runs_without_anything_that_only_linux_has():
    run = subprocess.run([sys.executable, "-c", WITHOUT_LINUX], capture_output=True, text=True)
    assert run.stdout.split() == ["0.0", "1.0"] * len(PRESETS), run.stderr


@pytest.mark.parametrize(("setting", "hertz"), [({}, 4_000_000), ({"spi_mhz": 1}, 1_000_000)])
def test_spi_is_opened_at_the_configured_speed(setting, hertz):
    pi = VirtualPi(Wiring(bus="spi", **setting))
    pi.connect()
    assert pi.bus.max_speed_hz == hertz
