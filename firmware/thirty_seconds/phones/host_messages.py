"""What the host may ask of the box."""

from enum import Enum
from typing import Any

from thirty_seconds.box import Box
from thirty_seconds.decks.built_in import own_keys
from thirty_seconds.game import actions as do
from thirty_seconds.game import regrouping
from thirty_seconds.game.box_state import BoxState
from thirty_seconds.game.names import key, tidy
from thirty_seconds.game.permissions import allows
from thirty_seconds.phones.protocol import Message, Verb
from thirty_seconds.presenters.options import Option, choose_deck, game_options, player_options, team_options

# Each of the host's tools is on offer while the rules allow this kind of action.
HOST_VERBS: dict[Verb, type[do.Action]] = {
    Verb.CARRY_ON: do.KeepParty,
    Verb.NEW_PARTY: do.NewParty,
    Verb.PLAY: do.Play,
    Verb.HOME: do.GoHome,
    Verb.UNDO: do.Undo,
    Verb.END_TURN: do.EndTurn,
    Verb.RESTART: do.Restart,
    Verb.DESCRIBE: do.SetDescriber,
    Verb.HAND_ON: do.SetHost,
    Verb.GIVE_SEAT: do.Join,
    Verb.REFUSE_SEAT: do.Join,
    Verb.ADD: do.AddPlayer,
    Verb.PLACE: do.MovePlayer,
    Verb.REORDER: do.ReorderPlayer,
    Verb.REMOVE: do.RemovePlayer,
    Verb.NAME_TEAM: do.RenameTeam,
    Verb.SET_PLAYER: do.ReplacePlayer,
    Verb.SET_TEAM: do.SetPawn,
    Verb.SHUFFLE: do.ShuffleTeams,
    Verb.REMOVE_DECK: do.RemoveDeck,
    Verb.KEEP_SECRETS: do.KeepSecretWords,
    # These prepare the next game, so they are on offer whenever that could start.
    Verb.SET: do.Play,
    Verb.DECK: do.Play,
    Verb.UPLOAD: do.Play,
    Verb.JOIN_WIFI: do.Play,
}


def host_verbs(state: BoxState) -> list[Verb]:
    return [verb for verb, kind in HOST_VERBS.items() if allows(state, kind)]


def page_value(option: Option, value: Any) -> Any:
    """One of an option's values, as a page knows it."""
    if option.is_switch:
        return bool(value)
    if isinstance(value, tuple):
        return "/".join(value)
    return value.value if isinstance(value, Enum) else value


def host_action(box: Box, message: Message) -> do.Action | None:
    """The message's verb must be one of `host_verbs`. None if its details make no sense."""
    state, setup = box.state, box.state.shown_setup
    # The `int(...)` calls turn JSON's true into 1, which could otherwise not be read back from the save.
    match message:
        case {"do": Verb.CARRY_ON | Verb.PLAY | Verb.HOME | Verb.UNDO | Verb.END_TURN | Verb.RESTART as verb}:
            return HOST_VERBS[verb]()  # type: ignore[call-arg]
        case {"do": Verb.DESCRIBE, "name": str(name)}:
            return do.SetDescriber(name)
        case {"do": Verb.HAND_ON, "name": str(name)} if name:
            return do.SetHost(name)
        case {"do": Verb.REMOVE, "name": str(name)}:
            return do.RemovePlayer(name)
        case {"do": Verb.ADD, "team": int(team), "name": str(name)}:
            return do.AddPlayer(int(team), tidy(name))
        case {"do": Verb.PLACE, "team": int(team), "name": str(name)}:
            return do.MovePlayer(name, int(team))
        case {"do": Verb.REORDER, "name": str(name), "place": int(place)}:
            return do.ReorderPlayer(name, int(place))
        case {"do": Verb.NAME_TEAM, "team": int(team), "name": str(name)}:
            return do.RenameTeam(int(team), tidy(name))
        case {"do": Verb.SHUFFLE}:
            people = [*state.phone_seats.names, *(player.name for player in regrouping.people(setup, ()))]
            return do.ShuffleTeams(tuple({key(name): name for name in people}.values()))
        case {"do": Verb.DECK, "name": str(name), "value": bool(wanted)}:
            return choose_deck(state, box.deck_names(), name, wanted)
        case {"do": Verb.REMOVE_DECK, "name": str(name)} if key(name) in own_keys(box.deck_names()):
            return do.RemoveDeck(name)
        case {"do": Verb.KEEP_SECRETS}:
            return do.KeepSecretWords(tuple(word.text for word in state.phone_seats.secret_words))
        case {"do": Verb.SET}:
            return _chosen(game_options(state, box.deck_names()), message)
        case {"do": Verb.SET_TEAM, "team": int(team)} if team in range(len(setup.teams)):
            return _chosen(team_options(state, int(team)), message)
        case {"do": Verb.SET_PLAYER, "name": str(name)} if name in setup.names:
            return _chosen(player_options(state, name), message)
    return None


def _chosen(options: list[Option], message: Message) -> do.Action | None:
    """Only a value that is on offer is taken."""
    for option in options:
        if option.setting.key == message.get("key") and "value" in message:
            matches = [choice for choice in option.choices if page_value(option, choice) == message["value"]]
            return option.action(matches[0]) if matches else None
    return None
