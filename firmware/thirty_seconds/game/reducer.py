"""The one function that changes what the box knows: (state, action, now) -> state."""

from dataclasses import replace

from thirty_seconds.game import actions as do
from thirty_seconds.game.box_state import VOLUMES, BoxState
from thirty_seconds.game.names import key
from thirty_seconds.game.party.changes import change_party, with_sign_of_life
from thirty_seconds.game.party.secret_words import change_secret_words, with_played
from thirty_seconds.game.party.tidying import tidied
from thirty_seconds.game.permissions import allows
from thirty_seconds.game.play import turn
from thirty_seconds.game.play.game import Phase
from thirty_seconds.game.play.play import gone_home, play, with_new_game, with_time_passed
from thirty_seconds.game.records.book import RecordBook
from thirty_seconds.game.refusal import Refused
from thirty_seconds.game.settings.setup import GameOptions
from thirty_seconds.game.settings.validation import board_error, options_error
from thirty_seconds.game.teams.changes import change_teams
from thirty_seconds.game.teams.shortage import short_groups
from thirty_seconds.language import LANGUAGES, N_

NEEDS_FULL_TEAMS = (do.Play, do.Roll, do.Start)
# These need no tidying, short of a win.
_CHANGES_NOBODY = do.TurnAction | do.Agree | do.SetPresence | do.SignOfLife | do.SetPreferences


def tick(state: BoxState, now: float) -> BoxState:
    """Update the state for the time that has passed, and for a describer's phone that has dropped out."""
    state = with_time_passed(state, now)
    game = state.game
    if game is None:
        return state
    later = turn.tick(game, state.presence, now)
    if later is game.turn:
        return state
    # Time running out does not start a new scene, so that a tap which is still on its way at STOP is accepted.
    scene_id = state.scene_id + (later.phase is Phase.PAUSED)
    return replace(state.with_party(last=game.with_turn(later)), scene_id=scene_id)


def apply(state: BoxState, action: do.Action, now: float) -> BoxState:
    """Apply an action. If it is refused or changes nothing, the result is that of `tick` alone."""
    state = tick(state, now)
    try:
        return tick(attempt(state, action, now), now)
    except Refused:
        return state


def attempt(state: BoxState, action: do.Action, now: float) -> BoxState:
    """Like `apply`, but it raises `Refused`, and the state must be up to date with the clock."""
    if not allows(state, type(action)):
        raise Refused(turn.TOO_LATE if isinstance(action, do.Tap) else N_("That cannot be done now."))
    if isinstance(action, NEEDS_FULL_TEAMS) and short_groups(state):
        raise Refused(N_("A team has too few players."))
    after, game = _changed(state, action, now), state.game_under_way
    game_has_ended = game is not None and after.game_under_way is None
    if game_has_ended or not isinstance(action, _CHANGES_NOBODY):
        after = tidied(after, state)
        after = state if after == state else after
    if game and game.turn.items and not _is_on_turn(after, game.turn.id):
        after = with_played(after, game)
    if after is not state and (after.phase is not state.phase or isinstance(action, do.Undo | do.NewParty)):
        return replace(after, scene_id=state.scene_id + 1)
    return after


def _is_on_turn(state: BoxState, turn_id: int) -> bool:
    game = state.game_under_way
    return game is not None and game.turn.begun and game.turn.id == turn_id


def _changed(state: BoxState, action: do.Action, now: float) -> BoxState:
    options = state.party.options
    if isinstance(action, do.ChangeBoard) and state.at_home:
        boards = {**state.boards, options.rules: action.board}
        return state if board_error(action.board, options.rules) else replace(state, boards=boards)
    if isinstance(action, do.GameAction):
        after = play(state, action, now)
        return state if after is state else with_sign_of_life(after, now)
    if isinstance(action, do.SecretWordAction):
        return change_secret_words(state, action)
    if isinstance(action, do.PartyAction):
        return change_party(state, action, now)
    if isinstance(action, do.TeamChange):
        return change_teams(state, action)
    match action:
        case do.Play():
            return with_sign_of_life(with_new_game(state, action), now, is_tonights_party=True)
        case do.GoHome():
            return gone_home(state)
        case do.SetPreferences():
            return _with_preferences(state, action)
        case do.ForgetPlayers():
            return replace(state.with_party(leavers={}, old_seats=()), known=())
        case do.ClearHistory():
            return replace(state, book=RecordBook(), cleared=state.games_begun)
        case do.ChangeOptions(changed):
            return _with_options(state, changed)
        case do.ChooseDecks(None, ()):
            raise Refused(N_("Tick another deck first."))
        case do.ChooseDecks(kind, decks):
            return _with_options(state, replace(options, word_kind=kind, decks=decks))
        case do.RemoveDeck(name):
            return _with_options(state, replace(options, decks=tuple(d for d in options.decks if key(d) != key(name))))


def _with_options(state: BoxState, options: GameOptions) -> BoxState:
    return state if options_error(options) else state.with_party(options=options)


def _with_preferences(state: BoxState, action: do.SetPreferences) -> BoxState:
    preferences = state.preferences
    if action.sound is not None:
        preferences = replace(preferences, sound=action.sound)
    if action.volume is not None and action.volume in VOLUMES:
        preferences = replace(preferences, volume=action.volume)
    if action.voice is not None:
        preferences = replace(preferences, voice=action.voice)
    if action.language in LANGUAGES:
        preferences = replace(preferences, language=action.language)
    if action.phones is not None:
        preferences = replace(preferences, phones=action.phones, phones_this_run=False)
    return state if preferences == state.preferences else replace(state, preferences=preferences)
