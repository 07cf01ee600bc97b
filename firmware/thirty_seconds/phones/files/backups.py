"""The host's back-up and restore. The slow work is done in a child process, so that STOP cannot sound late."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from aiohttp import web

from thirty_seconds.backup import checking
from thirty_seconds.backup.contents import MOST_BYTES, TOO_BIG
from thirty_seconds.backup.making import make_backup
from thirty_seconds.backup.summary import Summary, earlier_states
from thirty_seconds.box import Box, Job, Post
from thirty_seconds.errors import UserError
from thirty_seconds.game import actions as do
from thirty_seconds.game.box_state import BoxState
from thirty_seconds.game.permissions import allows
from thirty_seconds.language import N_, _
from thirty_seconds.phones.files.child import ChildFailed, call_in_child
from thirty_seconds.presenters.questions import NOBODY_CHOSE_YES
from thirty_seconds.store.swapping import RESTORE

# The host may send and fetch files while the rules allow these kinds of action.
FILES_NEED = do.Play
# ChangeBoard is allowed during a game too, so that a restore which brought a game with it can be taken back.
RESTORE_NEEDS = do.ChangeBoard
CHUNK_BYTES = 1 << 16
STALLED_SECONDS = 30.0  # A phone that stops sending its file must not block the next upload.

RESTORED = N_("The back-up is restored. What it replaced is under Earlier states.")
GAME_BEGAN = N_("A game began meanwhile.")
NO_SUCH_STATE = N_("That earlier state is no longer on the box.")
NOT_MADE = N_("The box could not make a back-up.")

log = logging.getLogger(__name__)


class Backups:
    def __init__(
        self,
        data_dir: Path,
        post: Post,
        require_host: Callable[[web.Request, type[do.Action]], BoxState],
        report: Callable[[web.Request, dict[str, Any]], web.Response],
        decks_changed: Job,
        files_lock: asyncio.Lock,
    ) -> None:
        """`require_host` refuses everyone but the host, while the rules allow that kind of action.

        `report` answers a request whose page may have gone.
        `files_lock` stops the decks from changing during a back-up or restore.
        """
        self._data_dir, self._post, self._require_host = data_dir, post, require_host
        self._report, self._decks_changed, self._files_lock = report, decks_changed, files_lock

    def add_routes(self, app: web.Application) -> None:
        app.router.add_post("/back-up", self._download)
        app.router.add_post("/restore", self._restore)
        app.router.add_post("/earlier", self._list_earlier)

    async def _list_earlier(self, request: web.Request) -> web.Response:
        language = self._require_host(request, RESTORE_NEEDS).preferences.language
        async with self._files_lock:
            try:
                states = await asyncio.to_thread(call_in_child, partial(earlier_states, self._data_dir), language)
            except ChildFailed as error:
                log.error("The earlier states could not be read: %s", error)
                raise web.HTTPInternalServerError from error
        text = (
            _("These were on the box before a restore, the latest first.") if states else _("No restore has been made.")
        )
        return web.json_response({"text": text, "states": states})

    async def _download(self, request: web.Request) -> web.StreamResponse:
        language = self._require_host(request, FILES_NEED).preferences.language
        async with self._files_lock:
            try:
                with TemporaryDirectory() as scratch:
                    file = Path(scratch, "back-up.zip")
                    make = partial(make_backup, self._data_dir, file, for_a_player=True)
                    for warning in await asyncio.to_thread(call_in_child, make, language):
                        log.warning("%s", warning)
                    body = await asyncio.to_thread(file.read_bytes)
            except (UserError, ChildFailed, OSError) as error:
                log.error("No back-up was made: %s", error)
                return web.json_response({"text": _(NOT_MADE)}, status=500)
        return web.Response(body=body, content_type="application/zip", headers={"Cache-Control": "no-store"})

    async def _restore(self, request: web.Request) -> web.Response:
        asked_in = self._require_host(request, RESTORE_NEEDS)
        async with self._files_lock:
            try:
                summary = await self._prepare(request)
                await self._confirm_and_swap(summary, asked_in)
            except UserError as refusal:
                return self._report(request, {"text": str(refusal)})
            finally:
                await asyncio.to_thread(RESTORE.discard_draft, self._data_dir)
        return self._report(request, {"text": _(RESTORED), "restored": True})

    async def _prepare(self, request: web.Request) -> Summary:
        try:
            with TemporaryDirectory() as scratch:
                if "earlier" in request.query:
                    kept = await asyncio.to_thread(RESTORE.kept_folders, self._data_dir)
                    source = {str(number): folder for number, folder in kept.items()}.get(request.query["earlier"])
                else:
                    source = await _receive(request, Path(scratch, "back-up.zip"))
                if source is None:
                    raise checking.NotRestored(NO_SUCH_STATE)
                present = self._require_host(request, RESTORE_NEEDS)
                prepare = partial(checking.prepare_restore, source, self._data_dir, present, keep_seats=True)
                return await asyncio.to_thread(call_in_child, prepare, present.preferences.language)
        except (ChildFailed, OSError) as error:
            log.error("A back-up could not be checked: %s", error)
            raise checking.NotRestored(checking.CANNOT_WRITE) from error

    async def _confirm_and_swap(self, summary: Summary, asked_in: BoxState) -> None:
        loop = asyncio.get_running_loop()
        refusal: asyncio.Future[UserError | None] = loop.create_future()

        def may_restore(box: Box) -> bool:
            return allows(box.state, RESTORE_NEEDS) and box.state.games_begun == asked_in.games_begun

        def on_answer(box: Box, yes: bool) -> None:
            outcome: UserError | None = checking.NotRestored(GAME_BEGAN if yes else NOBODY_CHOSE_YES)
            try:
                if yes and may_restore(box):
                    box.restore()
                    self._decks_changed(box)
                    outcome = None
            except UserError as error:
                log.error("%s", error)
                outcome = error
            finally:
                loop.call_soon_threadsafe(refusal.set_result, outcome)

        def ask(box: Box) -> None:
            text = _("Replace all with {contents}?").format(contents=summary.text)
            if summary.turns is not None:
                text += " " + _("Its game goes on, with {names}.").format(names=", ".join(summary.players))
            if may_restore(box):
                box.ask_for_press(_("Restore?"), text, partial(on_answer, box))
            else:
                loop.call_soon_threadsafe(refusal.set_result, checking.NotRestored(GAME_BEGAN))

        self._post(ask)
        if error := await refusal:
            raise error


async def _receive(request: web.Request, file: Path) -> Path:
    if (request.content_length or 0) > MOST_BYTES:
        raise checking.NotRestored(TOO_BIG)
    with file.open("xb") as output:
        while chunk := await asyncio.wait_for(request.content.read(CHUNK_BYTES), STALLED_SECONDS):
            if output.tell() + len(chunk) > MOST_BYTES:
                raise checking.NotRestored(TOO_BIG)
            await asyncio.to_thread(output.write, chunk)
    return file
