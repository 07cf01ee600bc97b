// What the box has told this page, what the page keeps for itself, and the ways to act on them.

import { button } from "./dom.js";
import { Connection } from "./connection.js";
import { forgetGotsAbove, frozen, keepGot, resendGots } from "./dropped.js";
import { setLanguage } from "./language.js";
import { recall, remember } from "./storage.js";
import { holdingChanges } from "./taps.js";

const ANSWER_TIMEOUT_MS = 1500;
const NOTE_MS = 6000;

/** The parts from phones/feed.py: constants, you, board, room, host, results and turn. */
export const view = {};
export const local = { tableView: location.hash === "#table" };

// The sharer's own link carries this key. The page drops it from the address bar, so the tab keeps it for a reload.
const hostKey = new URLSearchParams(location.search).get("host") ?? recall("hostKey");
if (hostKey) remember("hostKey", hostKey, ["sessionStorage"]);

const timers = {};
export let connection;
let draw;
let wasOnline = false;

export function start(drawPage, onUpdate, Transport = Connection) {
  draw = drawPage;
  connection = new Transport(hello, (parts) => {
    Object.assign(view, parts);
    if ("turn" in parts) resendGots(view.turn, connection, !wasOnline);
    if (wasOnline && !connection.online && view.turn) view.turn = frozen(view, connection.boxTimeWhenHeard);
    wasOnline = connection.online;
    onUpdate(parts);
  });
}

export function hello(code = location.pathname.split("/").pop() || recall("key")) {
  const page = { table: local.tableView, hidden: document.hidden, opened: !view.you };
  return { do: "hello", code, token: recall("token"), host_key: hostKey, ...page };
}

export function redraw(changes = {}) {
  Object.assign(local, changes);
  if (view.constants) setLanguage(view.constants);
  holdingChanges(draw);
}

/** Every tap names the scene that it was meant for. */
export function tap(what, details = {}) {
  if (what === "got" && view.turn.clock.deadline > connection.now()) keepGot(view, details);
  if (what === "take_back" && "count" in details) forgetGotsAbove(details.count);
  connection.send({ do: what, scene: view.room.scene, ...details });
}

/** Set one value of `local` for this many milliseconds. */
function showBriefly(name, value, milliseconds) {
  clearTimeout(timers[name]);
  timers[name] = setTimeout(() => redraw({ [name]: null }), milliseconds);
  redraw({ [name]: value });
}

export const note = (text) => showBriefly("note", text, NOTE_MS);

/** A button that matters to the game. For taps.js it is a new one whenever `identity` or the scene changes. */
export function guarded(identity, label, onclick, kind, attributes = {}) {
  const key = `${view.room.scene} ${identity}`;
  const pressed = () => {
    onclick();
    showBriefly("sent", key, ANSWER_TIMEOUT_MS);
  };
  const given = { "data-identity": key, "aria-disabled": !connection.online, ...attributes };
  return button(label, pressed, `${kind}${local.sent === key ? ".sent" : ""}`, given);
}

/** The count, with this phone's own taps that the box has yet to confirm. */
export function score() {
  const { wanted } = local;
  return wanted?.scene === view.room.scene ? wanted.count : view.turn.score;
}

export function tapCount(what, count) {
  tap(what, { count });
  showBriefly("wanted", { count, scene: view.room.scene }, ANSWER_TIMEOUT_MS);
}
