"""The button driver reports each physical press exactly once, however the contact bounces."""

import threading

import pytest
from gpiozero import InputDevice
from hypothesis import given, settings
from hypothesis import strategies as st

from thirty_seconds_hal.buttons import Press
from thirty_seconds_hal.errors import HardwareError
from thirty_seconds_hal.presets import PRESETS, Key

CHATTER = (0.0002, 0.0008, 0.001, 0.003)


def set_contact(bench, key, down, bounces=()):
    """Close or open a contact. It then flips after each delay in `bounces`, of which there must be an even number."""
    for seconds in (0, *bounces):
        bench.wait(seconds)
        if down:
            bench.pi.press(key)
        else:
            bench.pi.release(key)
        down = not down


def tap(bench, key, down=0.05, up=0.075, bounces=()):
    for closed, seconds in ((True, down), (False, up)):
        set_contact(bench, key, closed, bounces)
        bench.wait(seconds - sum(bounces))


@pytest.mark.parametrize("preset", PRESETS)
def test_every_key_of_a_preset_is_its_own_press(make_bench, preset):
    bench = make_bench(PRESETS[preset])
    buttons = bench.buttons()
    for key in bench.wiring.keys:
        tap(bench, key)
    assert [press.key for press in buttons.presses()] == list(bench.wiring.keys)
    assert list(buttons.presses()) == []


def test_a_press_counts_on_its_first_edge_and_wakes_the_game(bench):
    buttons = bench.buttons()
    bench.wait(7)
    bench.pi.press(Key.GOT)
    assert (list(buttons.presses()), bench.wakes) == ([Press(Key.GOT, 7)], 1)


def test_chatter_on_press_and_release_makes_no_phantom_presses(bench):
    buttons = bench.buttons()
    tap(bench, Key.GOT, down=0.3, bounces=CHATTER)
    assert list(buttons.presses()) == [Press(Key.GOT, 0)]


@pytest.mark.parametrize(("down", "up"), [(0.025, 0.1), (0.06, 0.065), (0.1, 0.025), (0.025, 0.025)])
@pytest.mark.parametrize("bounces", [(), CHATTER])
def test_debouncing_loses_none_of_eight_quick_taps(bench, down, up, bounces):
    buttons = bench.buttons()
    for _ in range(8):
        tap(bench, Key.GOT, down, up, bounces)
    assert [press.at for press in buttons.presses()] == pytest.approx([n * (down + up) for n in range(8)])


def test_bounces_that_a_busy_pi_hands_over_late_are_still_one_press(bench):
    buttons = bench.buttons()
    set_contact(bench, Key.GOT, True, bounces=(0.001, 0.03))
    assert len(list(buttons.presses())) == 1


@pytest.mark.parametrize("seconds_between_callbacks", [0, 0.02, 0.05])
def test_edges_that_queue_up_on_a_busy_pi_lose_no_press_and_add_none(bench, seconds_between_callbacks):
    buttons = bench.buttons()
    bench.wait(1)
    edges = [tap * 0.125 + start + bounce for tap in range(8) for start in (0, 0.05) for bounce in (0, 0.001, 0.002)]
    for count, happened in enumerate(edges):
        bench.wait(seconds_between_callbacks)
        bench.pi.pins.ticks_diff = lambda *_, lag=bench.now - happened: lag
        set_contact(bench, Key.GOT, down=count % 2 == 0)
        buttons.held_since(Key.GOT)
    assert len(list(buttons.presses())) == 8


def test_a_press_whose_edge_is_still_on_its_way_is_not_taken_for_a_hold_of_the_last_one(bench):
    buttons = bench.buttons()
    tap(bench, Key.GOT, up=1)
    bench.pi.pins.pin(bench.wiring.got_pin).edges = "none"
    bench.pi.press(Key.GOT)
    assert buttons.held_since(Key.GOT) is None


def test_a_glitch_during_a_hold_is_no_new_press_and_the_hold_goes_on(bench):
    buttons = bench.buttons()
    bench.pi.press(Key.GOT)
    bench.wait(0.5)
    set_contact(bench, Key.GOT, False, bounces=(0.005,))
    bench.wait(0.6)
    assert (list(buttons.presses()), buttons.held_since(Key.GOT)) == ([Press(Key.GOT, 0)], 0)


def test_a_hold_does_not_outlast_a_release_whose_edge_was_lost(bench):
    buttons = bench.buttons()
    pin = bench.pi.pins.pin(bench.wiring.got_pin)
    pin.edges = "falling"
    tap(bench, Key.GOT)
    assert buttons.held_since(Key.GOT) is None
    bench.wait(1)
    tap(bench, Key.GOT)
    assert len(list(buttons.presses())) == 2


def test_a_button_down_at_boot_is_neither_pressed_nor_held_until_it_is_pressed_again(bench):
    bench.pi.press(Key.START)
    buttons = bench.buttons()
    bench.wait(5)
    assert (buttons.is_down(Key.START), buttons.held_since(Key.START)) == (True, None)
    set_contact(bench, Key.START, False, CHATTER)
    bench.wait(1)
    assert list(buttons.presses()) == []
    bench.pi.press(Key.START)
    assert buttons.held_since(Key.START) == bench.now


def test_a_stuck_button_affects_no_other(bench):
    buttons = bench.buttons()
    bench.pi.press(Key.ROLL)
    for key in (Key.START, Key.GOT, Key.GOT):
        tap(bench, key)
    assert [press.key for press in buttons.presses()] == [Key.ROLL, Key.START, Key.GOT, Key.GOT]


def test_a_key_that_the_box_lacks_is_never_held(bench):
    assert bench.buttons().held_since(Key.MENU) is None


def test_a_callback_that_raises_neither_escapes_nor_loses_the_press(bench, caplog):
    buttons = bench.buttons(wake=lambda: 1 / 0)
    tap(bench, Key.GOT)
    tap(bench, Key.ROLL)
    assert len(list(buttons.presses())) == 2
    assert "ZeroDivisionError" in caplog.text


def test_idle_buttons_have_no_threads_to_use_the_cpu(bench):
    before = set(threading.enumerate())
    buttons = bench.buttons()
    assert set(threading.enumerate()) <= before
    buttons.close()


def test_closed_buttons_report_nothing_and_their_pins_are_free(bench):
    first = bench.buttons()
    first.close()
    second = bench.buttons()
    tap(bench, Key.GOT)
    assert (list(first.presses()), first.held_since(Key.GOT), len(list(second.presses()))) == ([], None, 1)


def test_a_busy_pin_is_named_and_the_other_pins_are_given_back(bench):
    with InputDevice(22, pin_factory=bench.pi.pins), pytest.raises(HardwareError) as error:
        bench.buttons()
    assert "BCM 22 for got_pin" in str(error.value)
    assert "systemctl stop thirty-seconds" in str(error.value)
    assert list(bench.buttons().presses()) == []


BOUNCES = st.lists(st.floats(0, 0.0008), max_size=3).map(lambda gaps: gaps * 2)
TAPS = st.tuples(st.sampled_from([Key.ROLL, Key.START, Key.GOT]), st.floats(0.025, 2), st.floats(0.025, 2), BOUNCES)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(taps=st.lists(TAPS, max_size=12))
def test_any_taps_with_any_chatter_come_out_as_they_went_in(make_bench, taps):
    bench = make_bench()
    expected = []
    buttons = bench.buttons()
    for key, down, up, bounces in taps:
        expected.append(Press(key, bench.now))
        tap(bench, key, down, up, bounces)
    assert list(buttons.presses()) == expected
