"""What a tap on a dashboard asks of the game."""

from thirty_seconds.game import actions as do
from thirty_seconds.game.box_state import BoxState
from thirty_seconds.game.game import Game, Phase
from thirty_seconds.game.roles import Role, actions_of
from thirty_seconds.phones.protocol import Message, Verb

_VERBS: dict[type[do.Action], Verb] = {
    do.Roll: Verb.ROLL,
    do.Start: Verb.START,
    do.Got: Verb.GOT,
    do.TakeBack: Verb.TAKE_BACK,
    do.Pause: Verb.PAUSE,
    do.Resume: Verb.RESUME,
    do.EndTurn: Verb.DONE,
    do.CallFoul: Verb.FOUL,
    do.Withdraw: Verb.WITHDRAW,
    do.SetCount: Verb.COUNT,
    do.Agree: Verb.AGREE,
}
_WITHOUT_DETAILS: dict[Verb, list[do.Action]] = {
    Verb.ROLL: [do.Roll()],
    Verb.START: [do.Roll(), do.Start()],
    Verb.PAUSE: [do.Pause()],
    Verb.DONE: [do.EndTurn()],
    Verb.FOUL: [do.CallFoul()],
    Verb.WITHDRAW: [do.Withdraw()],
}


def turn_verbs(state: BoxState, game: Game, role: Role) -> list[Verb]:
    """The taps that the role has now. Its dashboard offers these, and the box takes no others."""
    kinds = actions_of(state, role)
    if do.EndTurn in kinds and not game.card_is_done:
        kinds.remove(do.EndTurn)  # Ending sooner would lose time, which is for the host to decide.
    if do.Roll in kinds and not game.setup.has_die:
        kinds = [do.Start]  # With no die, one tap both shows the topic and starts the clock.
    return [_VERBS[kind] for kind in kinds]


def turn_actions(state: BoxState, game: Game, role: Role, tap: Message) -> list[do.Action]:
    """Each tap says what it is about, so that one which comes twice or late has nothing left to change."""
    if tap["do"] not in turn_verbs(state, game, role):
        return []
    turn = game.turn
    # `int(...)` is there because JSON's true would pass for a number, and could then not be read back from the save.
    match tap:
        case {"do": Verb.GOT, "item": int(item)}:
            return [do.Got(int(item))]
        case {"do": Verb.GOT, "count": int(count)} if count == turn.got + 1 and not turn.items:
            return [do.Got()]
        case {"do": Verb.TAKE_BACK, "item": int(item)}:
            return [do.TakeBack(int(item))]
        case {"do": Verb.TAKE_BACK, "count": int(count)} if count == turn.got - 1:
            return [do.TakeBack()]
        case {"do": Verb.RESUME}:
            return [do.Resume(on_phone=game.from_deck)]
        case {"do": Verb.COUNT, "count": int(count)}:
            return [do.SetCount(int(count))]
        case {"do": Verb.AGREE} if turn.phase is Phase.FOUL:
            return [do.Agree()]
        case {"do": Verb.AGREE, "count": int(count)} if 0 <= count <= game.highest_count:
            return [do.SetCount(int(count)), do.Agree()]
    return _WITHOUT_DETAILS.get(tap["do"], [])
