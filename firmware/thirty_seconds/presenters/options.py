"""The settings as they stand now: each with its value, its choices in words, and the action that picks one."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from thirty_seconds.decks.built_in import deck_title, decks_of_kind, decks_to_play, kind_among, own_keys
from thirty_seconds.game import actions as do
from thirty_seconds.game.box_state import BoxState
from thirty_seconds.game.names import key
from thirty_seconds.game.permissions import allows
from thirty_seconds.game.settings.kinds import ListSetting, NumberSetting, Setting, SwitchSetting
from thirty_seconds.game.settings.rules import Rules, WordKind, Words
from thirty_seconds.game.settings.setup import GameOptions
from thirty_seconds.game.settings.tables import (
    BOARD_SETTINGS,
    CHILD_EXTRA_SECONDS,
    FIRST_PAGE,
    LINE_UP_SETTINGS,
    MORE_PAGES,
    OPTION_SETTINGS,
    PLAYER_SETTINGS,
    TEAM_SETTINGS,
)
from thirty_seconds.game.teams.resizing import HEAD_COUNTS
from thirty_seconds.language import LANGUAGES, N_

MORE = N_("More")
_LANGUAGE = ListSetting(
    "language", N_("Language"), lambda _state: [*LANGUAGES], lambda _state, code: LANGUAGES[code], page=MORE
)
_CHILD = SwitchSetting("is_child", N_("Child"))
_HEAD_COUNT = NumberSetting("heads", N_("How many are we?"), HEAD_COUNTS)


class Option(NamedTuple):
    setting: Setting
    value: Any
    choices: Sequence[Any]
    text: Callable[[Any], str]
    action: Callable[[Any], do.Action]

    @property
    def is_switch(self) -> bool:
        return type(self.setting) is SwitchSetting


def _option(setting: Setting, state: BoxState, holder: object, change: Callable[[Setting, Any], do.Action]) -> Option:
    value = getattr(holder, setting.attribute)
    choices = setting.choices(state)
    if value not in choices:  # The configuration can give values that are not on offer.
        choices = sorted([*choices, value]) if isinstance(setting, NumberSetting) else [*choices, value]
    return Option(setting, value, choices, partial(setting.text, state), partial(change, setting))


def _options(
    settings: Sequence[Setting], state: BoxState, holder: object, change: Callable[[Setting, Any], do.Action]
) -> list[Option]:
    return [_option(setting, state, holder, change) for setting in settings if setting.applies(state)]


def setup_options(state: BoxState, decks: Sequence[str] = ()) -> list[Option]:
    """The options for the next game. `decks` is needed only for `word_kind`."""
    options, language, own = state.options, state.preferences.language, own_keys(decks)
    # The configuration can also choose the language's built-in decks by name.
    played = decks_to_play(options.word_kind, options.decks, language, own)
    shown = replace(options, word_kind=kind_among(played, language, own))

    def change(setting: Setting, value: Any) -> do.Action:
        if setting.key == "word_kind":
            return do.ChangeOptions(_with_word_kind(options, value, language, own))
        if setting.key == "words":
            return do.ChangeOptions(options.with_words([options.rules], value))
        return do.ChangeOptions(replace(options, **{setting.attribute: value}))

    def change_line_up(setting: Setting, value: Any) -> do.Action:
        return do.SetTeamCount(value) if setting.key == "teams" else do.SetFirst(value)

    line_up_options = _options(LINE_UP_SETTINGS, state, state.line_up, change_line_up)
    return [*_options(OPTION_SETTINGS, state, shown, change), *board_options(state), *line_up_options]


def board_options(state: BoxState) -> list[Option]:
    """These can be changed during a game too."""

    def change(setting: Setting, value: Any) -> do.Action:
        return do.ChangeBoard(replace(state.board, **{setting.attribute: value}))

    return _options(BOARD_SETTINGS, state, state.board, change)


def team_options(state: BoxState, team: int) -> list[Option]:
    def change(setting: Setting, value: Any) -> do.Action:
        return do.SetPawn(team, value) if setting.key == "colour" else do.SetHeadStart(team, value)

    options = _options(TEAM_SETTINGS, state, state.line_up.teams[team], change)
    return [option for option in options if allows(state, type(option.action(option.value)))]


def player_options(state: BoxState, player: int) -> list[Option]:
    allowances = state.allowances(player)

    def change(setting: Setting, value: Any) -> do.Action:
        return do.SetAllowances(player, replace(allowances, **{setting.attribute: value}))

    return _options(PLAYER_SETTINGS, state, allowances, change)


def child_option(state: BoxState, player: int) -> Option:
    """One switch for the usual allowances of a child."""
    allowances = state.allowances(player)

    def action(is_child: bool) -> do.Action:
        extra_seconds = CHILD_EXTRA_SECONDS if is_child else 0
        return do.SetAllowances(player, replace(allowances, extra_seconds=extra_seconds, easy_words=is_child))

    is_child = action(True) == do.SetAllowances(player, allowances)
    return Option(_CHILD, is_child, [False, True], partial(_CHILD.text, state), action)


def person_options(state: BoxState, player: int) -> list[Option]:
    """All that the host's page offers for one player."""
    return [child_option(state, player), *player_options(state, player)]


def head_count_option(state: BoxState) -> Option:
    return _option(_HEAD_COUNT, state, state.line_up, lambda _setting, heads: do.SetHeadCount(heads))


def language_option(state: BoxState) -> Option:
    return _option(_LANGUAGE, state, state.preferences, lambda _setting, code: do.SetPreferences(language=code))


def game_options(state: BoxState, decks: Sequence[str]) -> list[Option]:
    """All that the host's page offers for the next game, in the order of the box's own set-up."""
    rules, *others = setup_options(state, decks)
    options = [rules, head_count_option(state), *others, language_option(state)]
    return sorted(options, key=lambda option: (FIRST_PAGE, *MORE_PAGES, MORE).index(option.setting.page))


class DeckOption(NamedTuple):
    name: str
    title: str
    chosen: bool  # for the next game
    own: bool


def deck_options(state: BoxState, decks: Sequence[str]) -> list[DeckOption]:
    """The box's decks. The user's own come first, since the choice of kind covers the usual built-in ones."""
    options, language, own = state.party.options, state.preferences.language, own_keys(decks)
    wanted = {key(deck) for deck in decks_to_play(options.word_kind, options.decks, language, own)}
    if wanted.isdisjoint(map(key, decks)):  # The chosen decks are gone.
        wanted = set(decks_of_kind(WordKind.EVERYDAY, language, own))
    listed = [DeckOption(deck, deck_title(deck, own), key(deck) in wanted, key(deck) in own) for deck in decks]
    usual = decks_of_kind(WordKind.BOTH, language, own)
    return sorted(listed, key=lambda option: (not option.own, option.name not in usual))


def choose_deck(state: BoxState, decks: Sequence[str], name: str, wanted: bool) -> do.Action:
    """Tick or untick one of the box's decks, and keep the choice of the others."""
    language, own = state.preferences.language, own_keys(decks)
    chosen = [deck.name for deck in deck_options(state, decks) if (wanted if deck.name == name else deck.chosen)]
    ticked = replace(state.party.options, decks=tuple(chosen))
    options = _with_word_kind(ticked, kind_among(chosen, language, own), language, own)
    return do.ChooseDecks(options.word_kind, options.decks)


def play_only(state: BoxState, decks: Sequence[str]) -> do.ChangeOptions:
    """Make these decks the whole game, whichever of the games is then chosen."""
    options = state.party.options.with_words(Rules, Words.DECK)
    return do.ChangeOptions(replace(options, word_kind=None, decks=tuple(decks), repeat_words=True))


def _with_word_kind(options: GameOptions, kind: WordKind | None, language: str, own: Container[str]) -> GameOptions:
    """The language's built-in decks are stored as a kind and not by name, so that they follow the language."""
    others = tuple(deck for deck in options.decks if not kind_among([deck], language, own))
    return replace(options, word_kind=kind, decks=others)
