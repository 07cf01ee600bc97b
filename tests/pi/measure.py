"""Prints the tables of docs/emulated-pi.md, for the recommended build. Started by `tests/pi/run --measure`."""

import os
import re
import subprocess
import sys
import tarfile
from itertools import islice
from random import Random
from statistics import median

from benchmarks import inputs
from benchmarks.presses import LARGE_PRINT
from benchmarks.report import p99

from pi.box import BUZZER_LINE, DATA, EARLIER, GUEST, RECOMMENDED, SOURCE, TRACING, Box
from pi.machine import HEADER, PROJECT, RUN
from thirty_seconds.backup.making import make_backup
from thirty_seconds.game.play.play import gone_home
from thirty_seconds.game.settings.rules import Rules, Words
from thirty_seconds.game.settings.setup import GameOptions
from thirty_seconds_hal.presets import Wiring

PYTHON = f"/opt/thirty-seconds/bin/python {GUEST}"
IDLE_SECONDS = 600
SECONDS_A_BYTE = 8 / (Wiring.spi_mhz * 1e6)  # QEMU's bus takes no time, so this is added.
BETWEEN_PICTURES = 0.008  # A longer silence on the bus than this ends a picture.
TO_A_TURN = ("start", "roll", "start")
WHOLE_CARD = ("roll", "start", *["got"] * 5, "start", "start")  # a turn, from its roll until it is agreed
CARDS = "cards?deck=everyday-en&paper=A4&width=85&height=55&reuse=yes&count="


def heading(*columns):
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|", flush=True)


def row(what, figure):
    print(f"| {what} | {figure} |", flush=True)


def delays(box, keys, pause=1.2):
    """From each press to the last byte of the next picture."""
    presses, found = box.press_timed(keys, pause), []
    box.pi.picture()
    for pressed in presses:
        picture = []
        for at, size in box.pi.pixel_transfers:
            if picture and at - picture[-1][0] > BETWEEN_PICTURES:
                break
            picture += [(at, size)] * (at > pressed)
        found.append(picture[-1][0] - pressed + sum(size for _at, size in picture) * SECONDS_A_BYTE)
    return found


def join_home_network(box):
    box.pi.run(f"{GUEST}/radios.sh router Home password && nmcli radio wifi on && sleep 15")
    security = "wifi-sec.key-mgmt wpa-psk wifi-sec.psk password"
    box.pi.run(f"nmcli connection add type wifi con-name Home ssid Home ifname wlan0 {security}")
    box.pi.run("until nmcli connection up Home; do nmcli device wifi rescan; sleep 10; done")


def idle_writes(box):
    """Sectors written in ten minutes with phones off, once what the start wrote has settled."""
    box.start_afresh("")
    box.pi.run("systemctl start thirty-seconds")
    written = "$(awk '{print $7}' /sys/block/mmcblk0/stat)"
    return int(box.pi.run(f"sleep 45; sync; n={written}; sleep {IDLE_SECONDS}; sync; echo $(({written} - n))"))


def start_times(box):
    return [*map(float, box.pi.run(f"{PYTHON}/boot.py").split())]


def time_boot(box):
    kernel, process, ready = start_times(box)
    box.pi.picture()
    row("Kernel start to playable", f"{max(box.pi.lit_at, ready):.1f} s; first picture {box.pi.lit_at:.1f} s")
    row("The kernel, and then systemd until the box's process", f"{kernel:.1f} s and {process - kernel:.1f} s")
    row("The box's own start", f"{ready - process:.1f} s")


def own_start(box):
    """Start the box with nothing in the file cache. Returns the seconds from its process to playable."""
    box.pi.run("systemctl stop thirty-seconds; sync; echo 3 >/proc/sys/vm/drop_caches; systemctl start thirty-seconds")
    _kernel, process, ready = start_times(box)
    return ready - process


def time_upgrade(box):
    box.start_afresh("")
    box.pi.run(f"tar -xf /srv/earlier-save.tar -C {DATA}")
    row("The box's own start after an upgrade, with 200 games", f"{own_start(box):.1f} s")
    box.pi.run(f"rm -r {DATA}/before-upgrade-1")


def median_got(box):
    box.press_timed(TO_A_TURN)
    found = delays(box, (["got"] * 4 + ["roll"] * 4) * 4, pause=0.4)  # ROLL takes each GOT back.
    return {"GOT to the last byte on the bus": median(delay for place, delay in enumerate(found) if place % 8 < 4)}


def medians_in_large_print(box):
    box.press_timed(["start"])
    turns = [delays(box, WHOLE_CARD) for _turn in range(4)]
    return {
        "GOT in large print": median(delay for turn in turns for delay in turn[2:6]),
        "A press that changes the whole screen": median(turn[7] for turn in turns),
    }


def compare_with_stock(box, game, play):
    box.start_afresh(game)
    box.pi.run(f"PYTHONPATH={SOURCE} {PYTHON}/stock.py & echo $! >/run/stock.pid")
    box.pi.run("until test -e /run/stock-is-ready; do sleep 1; done; rm /run/stock-is-ready")
    stocks = play(box)
    box.pi.run("kill $(</run/stock.pid); sleep 1; systemctl start thirty-seconds; sleep 5")
    for what, ours in play(box).items():
        row(what, f"{ours * 1e3:.1f} ms against {stocks[what] * 1e3:.1f} ms, {stocks[what] / ours:.1f} times sooner")


def time_with_speaker(box):
    """Linux misses a USB device that QEMU has had from the start, so a whole boot cannot be timed with a speaker."""
    box.start_afresh("seconds = 90")
    box.restart(count_instructions=True)
    without = own_start(box)
    box.pi.plug_in_speaker()
    row("The box's own start with a speaker", f"{own_start(box):.1f} s against {without:.1f} s without")
    box.pi.run("until grep -q ^rate /proc/asound/*/pcm0p/sub0/hw_params; do sleep 1; done; sleep 5")
    for what, delay in median_got(box).items():
        row(f"{what}, with a speaker", f"{delay * 1e3:.1f} ms")


def errand(box, line=""):
    asking = f"rm /run/answer; echo '{line}' >/run/errand.new; mv /run/errand.new /run/errand; " if line else ""
    answer = box.pi.run(asking + "until test -s /run/answer; do sleep 0.5; done; cat /run/answer")
    assert not answer.startswith("failed"), answer
    return answer


def time_phones_on(box):
    """From the menu's Phones, on a box with 200 games. Returns the link."""
    box.start_afresh('words = "deck"\nseconds = 12')
    box.pi.run("tar -xf /srv/games.tar -C /run && thirty-seconds restore /run/games.zip")
    box.pi.run("echo 3 >/proc/sys/vm/drop_caches; systemctl start thirty-seconds; sleep 10")
    box.press("got", 1.5)
    *_moves, chosen = box.press_timed(["got"] * 4 + ["start"], pause=0.5)
    find = "journalctl --boot --unit thirty-seconds --output short-monotonic | grep 'Phones join'"
    at, link = re.search(r"\[ *([\d.]+)\].* at (http\S+)", box.pi.run(f"until {find}; do sleep 2; done")).groups()
    box.pi.run("sleep 1")
    box.pi.picture()
    shown = next(sent for sent, _size in box.pi.pixel_transfers if sent > float(at))
    row("*Phones* chosen, to the code on the panel", f"{shown - chosen:.1f} s")
    return link


def time_stop(box):
    """The box takes files only between games, so the host sends a queue of them first."""
    errand(box, f"queue {CARDS}200 words?name=Ours")
    box.pi.run(f"cd {TRACING} && echo mono >trace_clock && echo 'gpio == {BUZZER_LINE}' >events/gpio/gpio_value/filter")
    box.pi.run("sleep 10")
    box.press_timed(["start"])
    late = []
    for _turn in range(3):
        box.press_timed(["roll", "start"])
        deadline = float(errand(box, "deadline"))
        box.pi.run(f"cd {TRACING}; : >trace; echo 1 >events/gpio/gpio_value/enable; sleep 15")
        first = f"grep -oP '[\\d.]+(?=: gpio_value)' {TRACING}/trace | awk '$1 > {deadline} && !found++'"
        late += [float(box.pi.run(first)) - deadline] * (errand(box, "busy") == "True")
        box.press_timed(["start"])
    box.pi.run(f"echo 0 >{TRACING}/events/gpio/gpio_value/enable")
    errand(box, "finish")
    figure = f"{max(late) * 1e3:.0f} ms, the worst of {len(late)}"
    row("STOP after the deadline, while the host uploads and prints", figure)


def time_with_phones(box, link):
    # The phones share the Pi's one core here, so they get only the time that the box leaves.
    box.pi.run(f"chrt --idle 0 {PYTHON}/party.py {link} &")
    errand(box)
    row("40 cards to print, from the host's page", f"{float(errand(box, f'time {CARDS}40')):.1f} s")
    row("A back-up of 200 games, from the host's page", f"{float(errand(box, 'time back-up')):.1f} s")
    time_stop(box)
    found = delays(box, WHOLE_CARD * 11)
    figure = f"{p99(found) * 1e3:.0f} ms, the worst of {len(found)}; median {median(found) * 1e3:.0f} ms"
    row("A press to its picture, with eight phones and box words", figure)


def write_games():
    """A back-up of 200 games. `Box` puts every tar file of the run's folder on the card."""
    options = GameOptions(chosen_words={Rules.THIRTY_SECONDS: Words.DECK}, seconds=12)
    *_earlier, last = states = [*islice(inputs.game_states(200, options, Random(1)), 200)]
    make_backup(inputs.save(RUN / "games", iter([*states, gone_home(last)])), RUN / "games.zip")
    with tarfile.open(RUN / "games.tar", "w") as archive:
        archive.add(RUN / "games.zip", "games.zip")


def write_earlier_save():
    """200 games, which the earlier release's own code plays and saves."""
    source = RUN / "earlier-source"
    source.mkdir()
    archive = subprocess.check_output(["git", "archive", EARLIER], cwd=PROJECT)
    subprocess.run(["tar", "-x"], input=archive, cwd=source, check=True)
    script = "from benchmarks.inputs import *; save(Path('data'), game_states(200, Setup(), Random(1)))"
    environment = os.environ | {"PYTHONPATH": "firmware:hal"}
    subprocess.run([sys.executable, "-c", script], cwd=source, env=environment, check=True)
    with tarfile.open(RUN / "earlier-save.tar", "w") as saved:
        for path in (source / "data").glob("box.db*"):
            saved.add(path, path.name)


def main():
    write_games()
    write_earlier_save()
    box = Box()
    try:
        box.plug_in()
        box.install(RECOMMENDED)
        box.press("start", 0.1)  # The boot then resumes a game.
        box.restart(count_instructions=True, usb=False)
        heading("What", "Measured")
        time_boot(box)
        time_upgrade(box)
        compare_with_stock(box, "seconds = 90", median_got)
        compare_with_stock(box, LARGE_PRINT, medians_in_large_print)
        join_home_network(box)
        time_with_phones(box, time_phones_on(box))
        sectors = idle_writes(box)
        print(f"\nIdle for {IDLE_SECONDS} s, it wrote {sectors} sectors to the card.", flush=True)
        box.pi.run("systemctl stop thirty-seconds")
        heading("Method", "Idle wake-ups a second", "Idle CPU", "Taps at rest", "Taps when busy", "Taps with stalls")
        for rate in 0, 200, 100:
            print(box.pi.run(f"PYTHONWARNINGS=ignore {PYTHON}/inputs.py {HEADER} {rate}"), flush=True)
        heading("What", "Measured")
        time_with_speaker(box)
    finally:
        box.pull_the_plug()
    if sectors:
        sys.exit("An idle box must write nothing.")


if __name__ == "__main__":
    main()
