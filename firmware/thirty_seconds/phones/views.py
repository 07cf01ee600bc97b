"""The parts of a page that every player gets, apart from the turn: who you are, the teams and the results."""

from typing import Any

from thirty_seconds.backup import contents
from thirty_seconds.decks.import_result import MOST_BYTES
from thirty_seconds.game import actions as do
from thirty_seconds.game import results
from thirty_seconds.game.box_state import BoxState
from thirty_seconds.game.names import LONGEST_NAME, is_unnamed, player_label
from thirty_seconds.game.permissions import allows
from thirty_seconds.game.phone_seats import Seat
from thirty_seconds.game.setup import Player
from thirty_seconds.game.teams import is_free, spelling
from thirty_seconds.language import _
from thirty_seconds.panel.cues import Cue
from thirty_seconds.panel.tunes import TUNES
from thirty_seconds.phones.dropped import rescue_verbs
from thirty_seconds.phones.first_page import STATIC
from thirty_seconds.phones.protocol import PersonView, QuestionView, ResultsView, RoomView, Verb, YouView
from thirty_seconds.phones.secret_words import own_secrets_view, secrets_view
from thirty_seconds.phones.visitors import Pending, Snapshot, Visitor, may_take_seat
from thirty_seconds.presenters.questions import question_for
from thirty_seconds.presenters.summary import Award, record_in_words, summary
from thirty_seconds.web.files import translations


def constants_view(language: str) -> dict[str, Any]:
    """What changes only with the language."""
    return {
        "language": language,
        "translations": translations(STATIC, language),
        "stopTune": TUNES[Cue.STOP],
        "longestName": LONGEST_NAME,
        "mostBytes": MOST_BYTES,
        "mostBackUpBytes": contents.MOST_BYTES,
    }


def own_view(snapshot: Snapshot, visitor: Visitor, seat: Seat | None) -> YouView:
    state, seats = snapshot.state, snapshot.state.phone_seats
    view = YouView(stage="outside", note=_(visitor.note), notes=visitor.notes)
    if not visitor.key:
        return view
    view["key"] = seats.key
    if seat:
        return view | _seated_view(snapshot, visitor, seat)
    if visitor.table_view:
        return view | YouView(stage="table")
    if may_take_seat(visitor, snapshot.on_phones, snapshot.host_gone):
        view["may"] = [Verb.TAKE_OVER]
    if visitor.claim:
        view["claim"] = _claim_text(visitor.claim, seats.host, may_take="may" in view)
    names = [name for name in state.shown_setup.names if not is_unnamed(name) and not seats.seat_of(name)]
    return view | YouView(stage="naming", names=names)


def _claim_text(name: str, host: str, may_take: bool) -> str:
    if may_take:
        text = _("{name} already has a seat. If that is not you, pick another name.")
    elif name == host:
        text = _(
            "{name} is the host. If that is you, you can take the seat back "
            "once the old phone has been away for a minute."
        )
    else:
        text = _(
            "{name} already has a seat. If that is you, wait for {host} to give it back. If not, pick another name."
        )
    return text.format(name=player_label(name), host=player_label(host) or _("the host"))


def _waiting_text(snapshot: Snapshot) -> str:
    """What everyone but the host is waiting for, while no turn is being played."""
    seats = snapshot.state.phone_seats
    if seats.seats and not seats.host:
        text = _("Waiting for the host to join.")
    elif not seats.host:
        text = _("Waiting for the first player to join.")
    elif seats.host not in snapshot.on_phones and not snapshot.host_gone:
        text = _("Waiting for {name}, the host, whose phone is away. In a minute another player can take over.")
    elif seats.host not in snapshot.on_phones:
        text = _("{name}, the host, is away. Another player can take over, or press START on the box.")
    elif seats.undecided:
        text = _("Waiting for {name} to choose: the same party as last time, or a new one.")
    else:
        text = _("{name} is the host, and starts the game.")
    return text.format(name=player_label(seats.host))


def _seated_view(snapshot: Snapshot, visitor: Visitor, seat: Seat) -> YouView:
    state = snapshot.state
    possible = {Verb.TAKE_OVER: snapshot.host_gone, Verb.LEAVE: allows(state, do.RemovePlayer)}
    view = YouView(stage="seated", name=player_label(seat.name), team=state.shown_setup.team_of(seat.name))
    view |= YouView(token=seat.token, may=[verb for verb in possible if possible[verb]])
    view["own_secrets"] = own_secrets_view(state, seat)
    view["may"] += rescue_verbs(state, seat.name, snapshot.on_phones)
    if visitor.pending:
        view["question"] = question_view(state, visitor.pending)
    return view


def question_view(state: BoxState, pending: Pending) -> QuestionView:
    title, text, no, answers = question_for(state, pending.action, pending.ruling)
    return QuestionView(number=pending.number, title=title, text=text, no=no, answers=answers)


def _help_for(player: Player) -> list[str]:
    extra_time = ["+" + _("{n} s").format(n=player.extra_seconds)] if player.extra_seconds else []
    easy_words = [_("Easy words")] if player.easy_words else []
    return extra_time + easy_words


def room_view(snapshot: Snapshot) -> RoomView:
    state, invitation = snapshot.state, snapshot.invitation
    setup, seats, taken = state.shown_setup, state.phone_seats, state.taken_places

    def person(name: str) -> PersonView:
        view = PersonView(
            id=name,
            name=player_label(name),
            phone="none",
            host=name == seats.host,
            unnamed=is_free(setup.player(name), taken),
            help=_help_for(setup.player(name)),
        )
        if seats.seat_of(name):
            view["phone"] = "here" if name in snapshot.on_phones else "away"
        return view

    return RoomView(
        scene=state.scene_id,
        at_home=state.at_home,
        sound=state.preferences.sound,
        undecided=seats.undecided,
        waiting=_waiting_text(snapshot),
        teams=[[person(name) for name in state.describing_order(team)] for team in range(len(setup.teams))],
        leader=[person(setup.leader.name)] if setup.leader else [],
        bench=[person(name) for name in seats.names if not spelling(setup, name)],
        rules=[_(rule) for rule in (setup.rule_set.clues_allowed, *setup.rule_set.clues_forbidden)],
        secrets=secrets_view(state),
        invitation=invitation._asdict() if invitation and not invitation.problem else None,
    )


def results_view(state: BoxState) -> ResultsView | None:
    game = state.game
    if game is None or not game.over:
        return None
    winner = game.team_name(game.winners[0])
    parts = summary(game, state.all_records)
    return ResultsView(
        headline=_("SHARED WIN!") if len(game.winners) > 1 else _("{name} WON!").format(name=winner.upper()),
        winners=game.winners,
        records=[record_in_words(record) for record in state.book.broken_by(game)],
        awards=[part for part in parts if isinstance(part, Award)],
        listings=[part for part in parts if not isinstance(part, Award)],
        race=results.race(game),
    )
