"""What a box is started with."""

from pathlib import Path
from typing import NamedTuple

from thirty_seconds.config import Config
from thirty_seconds.game.regrouping import with_rules
from thirty_seconds.game.rules import Rules
from thirty_seconds.game.setup import Setup


class Options(NamedTuple):
    config: Config
    data_dir: Path
    seed: int
    rules: Rules | None = None
    phones: bool = False  # on for this run, whatever the box remembers
    on_a_pc: bool = False
    sync_saves: bool = True  # False for a data folder that is thrown away afterwards

    @property
    def standard_setup(self) -> Setup:
        """What a new party starts from."""
        return with_rules(self.config.setup, self.rules or self.config.setup.rules)
