"""The definition of each game. The rest of the box reads these rule sets, and never checks which game it is."""

from collections.abc import Callable, Sequence
from enum import Enum, StrEnum
from typing import Literal, NamedTuple

from thirty_seconds.language import N_


class Rules(StrEnum):  # As texts, these can be the keys of a JSON object.
    THIRTY_SECONDS = "30-seconds"
    TOPICS = "topics"


class Words(Enum):
    CARDS = "cards"
    DECK = "deck"


class WordKind(Enum):
    """Which of the language's built-in decks are played."""

    EVERYDAY = "everyday"
    NAMES = "names"
    BOTH = "both"


class RuleSet(NamedTuple):
    title: str
    finish: int  # the default length of the board
    spaces: tuple[str, ...]  # the default order of its colours
    words: Words  # the default source of the words
    spaces_are_topics: bool  # Otherwise the spaces have the colours of a card's sides.
    has_fixed_card: bool  # A turn has one card of five. Otherwise two items show, and a guessed one is replaced.
    highest_count: int  # the most that the count can be set to by hand
    has_die: bool
    has_fouls: bool
    other_team_starts: bool  # An observer may start the clock, as well as the describer.
    stops_on_finish: bool  # Otherwise a pawn goes on past the line, and its position is a score.
    equal_turns: bool  # The round is played out after a pawn has reached the line.
    move: Callable[[int, int], int]  # (count, roll) -> spaces
    clues_allowed: str
    clues_forbidden: Sequence[str]

    @property
    def items_shown(self) -> Literal[2, 5]:
        """How many the describer sees at once. The panel and the phones have a layout for each of the two."""
        return 5 if self.has_fixed_card else 2

    def is_whole_card(self, count: int) -> bool:
        return self.has_fixed_card and count == self.items_shown


_NO_WORD = N_("Never say the word or a form of it.")
_NO_RHYME = N_('No "rhymes with" or "sounds like".')

RULE_SETS = {
    Rules.THIRTY_SECONDS: RuleSet(
        title=N_("30 Seconds"),
        finish=34,
        spaces=("Purple", "Green"),
        words=Words.CARDS,
        spaces_are_topics=False,
        has_fixed_card=True,
        highest_count=5,
        has_die=True,
        has_fouls=True,
        other_team_starts=True,
        stops_on_finish=True,
        equal_turns=False,
        move=lambda count, roll: max(0, count - roll),
        clues_allowed=N_('Talk, sing, hum and act. "And", "the" and "a" are free.'),
        clues_forbidden=(
            _NO_WORD,
            _NO_RHYME,
            N_("No letters, except from the guessers."),
            N_("No translating and no pointing."),
        ),
    ),
    Rules.TOPICS: RuleSet(
        title=N_("Topics"),
        finish=42,
        spaces=(),
        words=Words.DECK,
        spaces_are_topics=True,
        has_fixed_card=False,
        highest_count=99,
        has_die=False,
        has_fouls=False,
        other_team_starts=False,
        stops_on_finish=False,
        equal_turns=True,
        move=lambda count, roll: count,
        clues_allowed=N_("Talk, act and mime, but do not mouth the word."),
        clues_forbidden=(_NO_WORD, _NO_RHYME, N_("No first letter and no number of letters.")),
    ),
}
