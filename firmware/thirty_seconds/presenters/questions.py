"""The question that a ruling calls for. The panel and the phones ask it in the same words."""

from typing import NamedTuple

from thirty_seconds.game import actions as do
from thirty_seconds.game.box_state import BoxState
from thirty_seconds.game.game import Game
from thirty_seconds.game.names import player_label
from thirty_seconds.game.rulings import Consequence, Effect, Remedy, Ruling
from thirty_seconds.language import N_, _, ngettext

# The title and the text of the question about each effect.
_WORDING = {
    Effect.LOSES_TIME: (N_("End the turn?"), N_("The time that is left will be lost.")),
    Effect.LOSES_TURN: (N_("Restart turn?"), N_("The count is lost. New words and a full clock.")),
    Effect.LOSES_GAME: (N_("New game?"), N_("This game will be lost.")),
    Effect.LOSES_REPLAY: (N_("New game?"), N_("This replay will be lost. The earlier win stands.")),
    Effect.LOSES_HISTORY: (N_("Clear history?"), N_("All games and records will be lost.")),
    Effect.LOSES_NAMES: (N_("Forget names?"), N_("Only those now in a team are kept.")),
    Effect.LOSES_SEATS: (N_("New code?"), N_("Every phone must join again.")),
    Effect.LOSES_PARTY: (N_("Start afresh?"), N_("The teams and the set-up will be lost.")),
    Effect.LOSES_DECK: (N_("Remove the deck?"), N_("The words of {names} will be gone.")),
    Effect.LOSES_SECRET_WORDS: (N_("Start afresh?"), N_("The secret words will be lost.")),
    Effect.ENDS_SECRECY: (
        N_("Keep the words?"),
        N_("They leave tonight's game and become an ordinary deck, which is not secret. Do this at the end."),
    ),
    Effect.LOSES_PLAYERS: (N_("Remove?"), N_("{names} will be out of the game.")),
    Effect.HANDS_ON_HOST: (N_("New host?"), N_("Only {names} will have the host's tools.")),
    Effect.GIVES_SEAT: (N_("Give the seat?"), N_("The phone that {names} had will be out of the game.")),
    Effect.DECIDES_WINNER: (N_("End the game?"), N_("The win goes to {teams}.")),
    Effect.STARTS_LAST_ROUND: (N_("Last round?"), N_("The game ends after this round.")),
    Effect.LEAVES_TEAM_SHORT: (N_("One short"), N_("Who takes the place of {names}?")),
    Effect.PLAYS_EMPTY_PLACES: (N_("Empty place"), N_("Is someone without a phone playing as {names}?")),
}
_ANSWERS = {
    Remedy.AS_ASKED: N_("Yes"),
    Remedy.STAND_IN: N_("A stand-in"),
    Remedy.MOVE_ACROSS: N_("Move {name} across"),
    Remedy.THREE_PLAYERS: N_("Three-player game"),
    Remedy.DROP_EMPTY_PLACES: N_("Play without"),
    Remedy.EVEN_OUT: N_("Even out the teams"),
}


class Question(NamedTuple):
    title: str
    text: str
    no: str  # the answer that changes nothing
    answers: list[str]  # in the order of the ruling's


def question_for(state: BoxState, action: do.Action, ruling: Ruling) -> Question:
    answers = [_(_ANSWERS[answer.remedy]).format(name=player_label(answer.player)) for answer in ruling.answers]
    if isinstance(action, do.Undo) and state.last:
        return _undo_question(state.last, action.turns, ruling, answers)
    consequence = ruling.consequences[-1]
    title, text = _WORDING[consequence.effect]
    teams = ", ".join(state.shown_setup.teams[team].label for team in consequence.teams)
    text = _(text).format(names=", ".join(map(player_label, consequence.names)), teams=teams)
    if Consequence(Effect.LOSES_SECRET_WORDS) in ruling.consequences[:-1]:
        text = with_secret_words_warning(state, text)
    return Question(_(title), text, _("Back") if len(answers) > 1 else _("No"), answers)


def count_label(game: Game, index: int) -> str:
    """What came of this turn of the log."""
    played = game.log[index]
    return _("Foul") if played.foul else ngettext("{n} word", "{n} words", played.count)


def _undo_question(game: Game, turns: int, ruling: Ruling, answers: list[str]) -> Question:
    index = len(game.log) - turns
    text = _("{team}, {count}. Lost: {things}.").format(
        team=game.team_name(game.log[index].team),
        count=count_label(game, index),
        things=", ".join(_loss_label(game, consequence) for consequence in ruling.consequences),
    )
    return Question(_("Back to turn {n}?").format(n=index + 1), text, _("No"), answers)


def _loss_label(game: Game, loss: Consequence) -> str:
    if loss.effect is Effect.LOSES_TURN:
        return _("the turn of {name}").format(name=player_label(loss.names[0]))
    if loss.effect is Effect.LOSES_LATER_TURNS:
        return ngettext("{n} later turn", "{n} later turns", loss.amount)
    return _("the correction of {teams}").format(teams=", ".join(game.team_name(team) for team in loss.teams))


def with_secret_words_warning(state: BoxState, text: str) -> str:
    """For a question about something that frees the seats, and so discards their secret words."""
    return text + " " + _("The secret words will be lost.") if state.phone_seats.secret_words else text
