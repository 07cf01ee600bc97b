"""Saves on users' cards hold the names of fields and the values of enums, so those must not change by accident."""

from dataclasses import is_dataclass
from enum import Enum
from pathlib import Path
from typing import get_args

from thirty_seconds.codec import decode, stored_fields
from thirty_seconds.game.box_state import BoxState
from thirty_seconds.game.play.game import Turn
from thirty_seconds.store import layout

LIST = Path(__file__).with_name("stored-names.txt")
GONE = """Users' saves hold these names, but the code no longer reads them:
{names}

To rename or remove one, raise FORMAT and migrate (see "The save" in docs/architecture.md),
then take it out of {file}."""
NEW = """These names are new in the save:
{names}

Give each new field a default, so that older saves still open. Then add the names to {file} with
pytest tests/store/test_stored_names.py --record"""


def stored_names(kind, path=""):
    """A line for each field and enum value. The lines hold no class names, since those are not stored."""
    if isinstance(kind, type) and issubclass(kind, Enum):
        yield from (f"{path} = {member.value}" for member in kind)
    elif is_dataclass(kind):
        for name, member in stored_fields(kind).items():
            inner_path = f"{path}.{name}" if path else name
            yield inner_path
            yield from stored_names(member.type, inner_path)
    else:
        for argument in get_args(kind):
            yield from stored_names(argument, path)


def test_the_stored_names_are_those_in_the_list(request):
    names = {*stored_names(BoxState), *stored_names(layout.Check, layout.CHECK_PART)}
    listed = set(LIST.read_text(encoding="utf-8").splitlines())
    gone, new = sorted(listed - names), sorted(names - listed)
    assert not gone, GONE.format(names="\n".join(gone), file=LIST.name)
    if request.config.getoption("--record"):
        LIST.write_text("".join(f"{name}\n" for name in sorted(names)), encoding="utf-8")
    else:
        assert not new, NEW.format(names="\n".join(new), file=LIST.name)


def test_the_fields_that_a_stored_turn_leaves_out_keep_their_values():
    in_full = """{"team":1,"phase":"ready","describer":0,"teams":[],"had_phone":false,"id":0,"roll":null,"got":0,
        "got_on_box":0,"got_late":0,"corrected":false,"agreed":false,"taps":[],"seconds":0,"left":0,"left_at_press":0,
        "deadline":null,"stop_until":null,"late_got":false,"full_in":null,"items":[],"showing":[],"guessed":[],
        "is_mix":false,"on_phone":false,"large_print":false,"turned_to":0,"foul_from":"paused"}"""
    assert decode(Turn, '{"team":1}') == decode(Turn, in_full), "A change of default needs a migration."
