"""Saves on users' cards hold the names of fields and the values of enums, so those must not change by accident."""

from dataclasses import dataclass, field, is_dataclass
from enum import Enum
from pathlib import Path
from typing import get_args

from saved import read_state
from thirty_seconds.game.box_state import BoxState
from thirty_seconds.store import layout, snapshot, writing
from thirty_seconds.store.codec import decode, encode, stored_fields

LIST = Path(__file__).with_name("stored-names.txt")
GONE = """Users' saves hold these names, but the code no longer reads them:
{names}

If you renamed a field, keep its stored name: new_name: int = field(default=0, metadata={{"stored_as": "old_name"}}).
If you renamed a member of an enum, keep its value.
To remove either, raise FORMAT and migrate (see "The save" in docs/architecture.md), then take it out of {file}."""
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


@dataclass(frozen=True)
class Renamed:
    new_name: int = field(default=0, metadata={"stored_as": "old_name"})


def test_a_renamed_field_is_written_and_read_under_its_stored_name():
    assert encode(Renamed(7)) == '{"old_name":7}'
    assert decode(Renamed, '{"old_name":7}') == Renamed(7)


def test_a_renamed_field_of_the_state_keeps_its_row(new_family, monkeypatch):
    parts = dict(layout.PARTS)
    parts["old_name"] = parts.pop("games_begun")
    for module in (snapshot, writing):
        monkeypatch.setattr(module, "PARTS", parts)
    family = new_family()
    family.press("start")
    database = family.sim.machine.store._main.writer.database
    assert database.execute("SELECT json FROM parts WHERE name = 'old_name'").fetchall() == [("1",)]
    assert read_state(family.data_dir).games_begun == 1
