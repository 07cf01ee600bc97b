"""The host's set-up on the simulator's own page. It needs no phones and no seat, since only this computer can ask."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from aiohttp import web

from thirty_seconds.box import Box
from thirty_seconds.game import regrouping
from thirty_seconds.language import _
from thirty_seconds.phones.host_messages import host_action, host_verbs
from thirty_seconds.phones.host_view import host_view
from thirty_seconds.phones.protocol import Message, Verb, YouView
from thirty_seconds.phones.views import constants_view, question_view, room_view
from thirty_seconds.phones.visitors import Snapshot, Visitor
from thirty_seconds.presenters.board import board_view
from thirty_seconds.web.guards import same_origin
from thirty_seconds.web.sockets import call_in_loop, parse_message
from thirty_seconds_sim.live import LiveBox

LONGEST_MESSAGE = 10_000
TEAM_VERBS = {Verb.ADD, Verb.PLACE, Verb.REORDER, Verb.REMOVE, Verb.NAME_TEAM, Verb.SHUFFLE}
VERBS = TEAM_VERBS | {Verb.SET, Verb.SET_TEAM, Verb.SET_PLAYER, Verb.DECK}

View = dict[str, Any]


class SetUpPage:
    """One open page. Both methods run on the game's thread."""

    def __init__(self, send: Callable[[View], object]) -> None:
        self._send = send
        self._visitor = Visitor()
        self._sent: Snapshot | None = None

    def receive(self, message: Message, box: Box) -> None:
        """A message that makes no sense, or was meant for a screen that has gone, does nothing."""
        if message.get("scene") != box.state.scene_id:
            return
        pending = self._visitor.pending
        if message["do"] == Verb.ANSWER and pending and message.get("question") == pending.number:
            self._visitor = self._visitor._replace(pending=None)
            if pending.stands(box) and (answer := pending.chosen_by(message)):
                for step in answer.actions:
                    box.act(step)
        elif message["do"] in _verbs(box) and (action := host_action(box, message)):
            self._visitor = self._visitor.act_or_ask(box, action, as_host=True)

    def watch(self, box: Box) -> None:
        if self._visitor.pending and not self._visitor.pending.stands(box):
            self._visitor = self._visitor._replace(pending=None)
        snapshot = Snapshot(box.state, {0: self._visitor}, box.on_phones, False, None, 0, box.words_preview, wifi=None)
        if box.state.at_home and snapshot != self._sent:
            self._sent = snapshot
            self._send(_view(box, snapshot, self._visitor))


def _verbs(box: Box) -> list[Verb]:
    setup = box.state.setup
    # A shuffle deals only the players who have names, and here the others are people too.
    all_named = len(regrouping.people(setup, ())) == len(setup.players)
    verbs = VERBS if all_named else VERBS - {Verb.SHUFFLE}
    return [verb for verb in host_verbs(box.state) if verb in verbs and box.state.at_home]


def _view(box: Box, snapshot: Snapshot, visitor: Visitor) -> View:
    """The parts of a host's page that the set-up needs, without its remarks about phones."""
    state = snapshot.state
    constants = constants_view(state.preferences.language)
    without_phones = {"A player without a phone": _("Name"), "no phone": "", "free place": ""}
    you = YouView(note=_(visitor.note), notes=visitor.notes)
    if visitor.pending:
        you["question"] = question_view(state, visitor.pending)
    return {
        "constants": constants | {"translations": constants["translations"] | without_phones},
        "you": you,
        "board": board_view(state, box.deck_topics),
        "room": room_view(snapshot),
        "host": host_view(snapshot, box.deck_names()) | {"may": _verbs(box)},
    }


async def serve_set_up(box: LiveBox, request: web.Request) -> web.WebSocketResponse:
    if not same_origin(request):
        raise web.HTTPForbidden(text="Only the simulator's own page may change the set-up.")
    socket = web.WebSocketResponse(max_msg_size=LONGEST_MESSAGE, compress=False)
    await socket.prepare(request)
    views: asyncio.Queue[View] = asyncio.Queue()
    page = SetUpPage(partial(call_in_loop, asyncio.get_running_loop(), views.put_nowait))
    sending = asyncio.create_task(_send_newest(socket, views))
    try:
        with box.watched_by(page.watch):
            async for message in socket:
                match parse_message(message.data):
                    case dict({"do": str()}) as tap:
                        box.post(partial(page.receive, tap))
    finally:
        sending.cancel()
    return socket


async def _send_newest(socket: web.WebSocketResponse, views: asyncio.Queue[View]) -> None:
    with suppress(ConnectionError):
        while True:
            view = await views.get()
            if views.empty():
                await socket.send_json(view)


async def allow_own_frame(request: web.Request, response: web.StreamResponse) -> None:
    """The set-up is a frame in the simulator's page, which keeps the two pages' styles and keys apart."""
    policy = response.headers.get("Content-Security-Policy")
    if policy is None:
        return
    if request.path == "/":
        response.headers["Content-Security-Policy"] = policy + "; frame-src 'self'"
    elif request.path == "/set-up/frame":
        response.headers["Content-Security-Policy"] = policy.replace("frame-ancestors 'none'", "frame-ancestors 'self'")
        response.headers["X-Frame-Options"] = "SAMEORIGIN"
