"""The question that a ruling calls for. The panel and the phones ask it in the same words."""

from collections.abc import Sequence
from typing import NamedTuple

from thirty_seconds.game import actions as do
from thirty_seconds.game.box_state import BoxState
from thirty_seconds.game.party.line_up import Roster
from thirty_seconds.game.play.game import Game
from thirty_seconds.game.rulings import Answer, Consequence, Effect, Ruling
from thirty_seconds.game.teams.shortage import lacks_players
from thirty_seconds.language import N_, _, ngettext

# The title and the text of the question about each effect.
_WORDING = {
    Effect.LOSES_TIME: (N_("End the turn?"), N_("The time that is left will be lost.")),
    Effect.LOSES_TURN: (N_("Restart turn?"), N_("The count is lost. New words and a full clock.")),
    Effect.LOSES_GAME: (N_("New game?"), N_("This game will be lost.")),
    Effect.LOSES_TEAMS: (N_("Shuffle?"), N_("The teams that you made will be lost.")),
    Effect.LOSES_UNREADABLE_WORDS: (
        N_("Take them out?"),
        N_("The words that you typed in another browser will be lost."),
    ),
    Effect.LOSES_REPLAY: (N_("New game?"), N_("This replay will be lost. The earlier win stands.")),
    Effect.LOSES_HISTORY: (N_("Clear history?"), N_("All games and records will be lost.")),
    Effect.LOSES_NAMES: (N_("Forget names?"), N_("Only those now in a team are kept.")),
    Effect.LOSES_SEATS: (N_("New code?"), N_("Every phone must join again.")),
    Effect.LOSES_PARTY: (N_("Start afresh?"), N_("The teams and the set-up will be lost.")),
    Effect.LOSES_DECK: (N_("Remove the deck?"), N_("The words of {deck} will be gone.")),
    Effect.LOSES_SECRET_WORDS: (N_("Start afresh?"), N_("The secret words will be lost.")),
    Effect.ENDS_SECRECY: (
        N_("Keep the words?"),
        N_("They leave tonight's game and become an ordinary deck, which is not secret. Do this at the end."),
    ),
    Effect.LOSES_PLAYERS: (N_("Remove?"), N_("{names} will be out of the game.")),
    Effect.LEAVES_PEOPLE_OUT: (N_("Too many"), N_("Who is not playing?")),
    Effect.HANDS_ON_HEAD_START: (N_("Shuffle?"), N_("Whoever lands in {teams} gets its head start.")),
    Effect.MAY_BE_SOMEONE_ELSE: (N_("Who is that?"), N_("Is {new} the same person as {names}?")),
    Effect.IS_SOMEONE_ELSE: (
        N_("Someone else?"),
        N_("{new} and {names} have played in one game. Does {new} take the place of {names}?"),
    ),
    Effect.MAKES_TWO_ONE: (
        N_("Are you sure?"),
        N_("{new} and {names} both have records, which become one. This cannot be undone."),
    ),
    Effect.HANDS_ON_HOST: (N_("New host?"), N_("Only {names} will have the host's tools.")),
    Effect.GIVES_SEAT: (N_("Give the seat?"), N_("The phone that {names} had will be out of the game.")),
    Effect.DECIDES_WINNER: (N_("End the game?"), N_("The win goes to {teams}.")),
    Effect.STARTS_LAST_ROUND: (N_("Last round?"), N_("The game ends after this round.")),
    Effect.MAY_END_NOW: (N_("Last round?"), N_("All teams have had equally many turns.")),
    Effect.LEAVES_TEAM_SHORT: (N_("One short"), N_("Who takes the place of {names}?")),
    Effect.PLAYS_SHORT: (N_("Too few"), ""),
    Effect.PLAYS_FREE_PLACES: (N_("Empty place"), N_("Is someone without a phone playing as {names}?")),
    Effect.PLAYS_WITHOUT_PHONES: (N_("Phone gone"), ""),
    Effect.PLAYS_WITHOUT_NEWCOMERS: (N_("Play in teams?"), N_("Then there is room for {names}.")),
}
# Other words for someone who is leaving by their own choice.
_LEAVING = (N_("Leave?"), N_("You can join again at any time."))

# A phone is told these about a question that only someone at the box can answer.
CHOOSE_YES = N_("Now choose Yes on the box.")
NOBODY_CHOSE_YES = N_("Nobody chose Yes on the box.")


class Question(NamedTuple):
    title: str
    text: str
    no: str  # the answer that changes nothing
    answers: list[str]  # in the order of the ruling's answers


def question_for(state: BoxState, action: do.Action, ruling: Ruling) -> Question:
    consequence = ruling.consequences[-1]
    answers = [_answer_label(state, consequence.effect, answer) for answer in ruling.answers]
    if isinstance(action, do.Undo) and state.last:
        return _undo_question(state, state.last, action.turns, ruling, answers)
    if isinstance(action, do.RemovePlayer) and action.on_own_phone and consequence.effect is Effect.LOSES_PLAYERS:
        return Question(_(_LEAVING[0]), _(_LEAVING[1]), _("No"), answers)
    title = _("Start afresh?") if isinstance(action, do.NewParty) else _(_WORDING[consequence.effect][0])
    text = " ".join(_sentence(state, action, each) for each in reversed(ruling.consequences))
    if consequence.effect is Effect.PLAYS_SHORT:
        return Question(title, text, _("Wait"), answers)
    return Question(
        title, text, _("Back") if len(answers) > 1 and not isinstance(action, do.GoHome) else _("No"), answers
    )


def unfinished_game_label(state: BoxState) -> str:
    """Names the game that starting afresh would discard, if there is one."""
    game = state.game_under_way
    if game is None:
        return ""
    standings = ", ".join(f"{state.team_name(team)} {game.position(team)}" for team in game.racing)
    text = _("{game} is not finished: turn {n}, {standings}.")
    return text.format(game=_(game.rule_set.title), n=len(game.log) + 1, standings=standings)


def shortage_text(state: BoxState, groups: Sequence[int]) -> str:
    lack_players = any(lacks_players(state, group) for group in groups)
    text = _("Another player is needed for: {teams}.") if lack_players else _("Someone must describe for: {teams}.")
    return text.format(teams=_group_labels(state, groups))


def count_label(game: Game, index: int) -> str:
    """The count of this turn of the log in words, or "Foul"."""
    played = game.log[index]
    return _("Foul") if played.foul else ngettext("{n} word", "{n} words", played.count)


def _sentence(state: BoxState, action: do.Action, consequence: Consequence) -> str:
    names = _labels(state, consequence.players)
    if consequence.effect is Effect.PLAYS_SHORT:
        return shortage_text(state, consequence.groups)
    if consequence.effect is Effect.PLAYS_WITHOUT_PHONES:
        text = _("Is {names} still playing?") if len(consequence.players) == 1 else _("Are {names} still playing?")
    else:
        text = _(_WORDING[consequence.effect][1])
    name = action.name if isinstance(action, do.RemoveDeck | do.RenamePlayer) else ""
    text = text.format(names=names, teams=_group_labels(state, consequence.groups), deck=name, new=name)
    if isinstance(action, do.NewParty) and consequence.effect in (Effect.LOSES_GAME, Effect.LOSES_REPLAY):
        return f"{unfinished_game_label(state)} {text}"
    return text


def _labels(state: BoxState, players: Sequence[int]) -> str:
    return ", ".join(map(state.label_of, players))


def _group_labels(state: BoxState, groups: Sequence[int]) -> str:
    return ", ".join(map(state.team_name, groups))


def _answer_label(state: BoxState, effect: Effect, answer: Answer) -> str:
    match answer.remedy:
        case do.MovePlayer(player) if player in state.line_up.bench:
            return _("{name} joins in").format(name=state.label_of(player))
        case do.MovePlayer(player):
            return _("Move {name} across").format(name=state.label_of(player))
        case do.RemovePlayer(player):
            return _("Without {name}").format(name=state.label_of(player))
        case do.RetireTeam(team):
            return _("Without {name}").format(name=state.team_name(team))
        case do.AddPlayer():
            return _("Someone new")
        case do.ReplacePlayer() if effect is Effect.MAY_BE_SOMEONE_ELSE:
            return _("Someone else")
        case do.RenamePlayer():
            return _("The same person")
        case do.CallLastRound():
            return _("Last round")
        case do.FinishRound():
            return _("One more round")
        case do.EndNow():
            return _("End now")
        case do.SwapPlayers(one, other):
            return _("Swap {one} and {other}").format(one=state.label_of(one), other=state.label_of(other))
        case do.PlayWithThree():
            return _("Three-player game")
        case do.PlayInTeams():
            return _("Play in teams")
        case do.SettleFreePlaces():
            return _("Play without")
        case do.EvenOut():
            return _("Even out the teams")
    return _("Wait for someone") if effect is Effect.LEAVES_TEAM_SHORT else _("Yes")


def _undo_question(state: BoxState, game: Game, turns: int, ruling: Ruling, answers: list[str]) -> Question:
    index, teams = len(game.log) - turns, game.final or state.roster
    losses = ", ".join(_loss_label(state, teams, each) for each in ruling.consequences)
    text = f"{teams.label(game.log[index].team)}, {count_label(game, index)}. " + _("Lost: {things}.").format(
        things=losses
    )
    return Question(_("Back to turn {n}?").format(n=index + 1), text, _("No"), answers)


def _loss_label(state: BoxState, teams: Roster, loss: Consequence) -> str:
    if loss.effect is Effect.LOSES_TURN:
        return _("the turn of {name}").format(name=_labels(state, loss.players))
    if loss.effect is Effect.LOSES_LATER_TURNS:
        return ngettext("{n} later turn", "{n} later turns", loss.amount)
    return _("the correction of {teams}").format(teams=", ".join(map(teams.label, loss.groups)))
