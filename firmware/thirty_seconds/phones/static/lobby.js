// Coming in, waiting for the game, and the menu.

import { pawnIcon } from "./art.js";
import { button, field, fold, form, h, iconButton, toggle } from "./dom.js";
import { nameInput } from "./forms.js";
import { hostButtons, hostMay, offer, playerTools, setUp, teamTools } from "./host.js";
import { _ } from "./language.js";
import { copy, qrPicture } from "./qr.js";
import { secretWords } from "./secrets.js";
import { guarded, hello, connection, local, note, redraw, tap, view } from "./state.js";
import { recall, remember } from "./storage.js";

const welcome = () => [h("div.logo", { "aria-hidden": true }, "30"), h("h1", { tabindex: -1 }, _("Join the game"))];
const TEXT_INPUT = { required: true, autocomplete: "off", spellcheck: "false", autofocus: true };

export function codeForm() {
  const input = h("input.code", { name: "code", maxlength: 20, autocapitalize: "characters", ...TEXT_INPUT });
  return form("gate.by-code", ({ code }) => connection.send(hello(code.value)), welcome(),
    field(_("The code on the box"), input),
    h("button.big", {}, _("Next")));
}

export function nameForm() {
  const { you } = view;
  const join = (name) => connection.send({ do: "join", name });
  return form("gate.by-name", ({ player }) => join(player.value), welcome(),
    field(_("Your name"), nameInput({ name: "player", autocapitalize: "words", ...TEXT_INPUT })),
    h("button.big", {}, _("Join")),
    h("div.stack", { role: "status" },
      you.claim && h("p.news", {}, you.claim),
      you.may?.includes("take_over") && button(_("That is me: take the seat back"), () => connection.send({ do: "take_over" }))),
    you.names.length > 0 && h("div.stack", {}, h("small", {}, _("Or are you one of these?")),
      h("div.chips", {}, you.names.map((name) => button(name, () => join(name))))),
    h("a", { href: "#table" }, _("Table view for a TV")));
}

/** The first row of every screen: the player's name and team, and the menu button. */
export function heading() {
  const { you, board } = view;
  const pawn = board.pawns[you.team];
  const fullScreen = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  return h("header", {},
    h("h1", { tabindex: -1 }, you.name ?? board.title),
    pawn && h("span.own-team", {}, pawnIcon(pawn), h("span", {}, pawn.short)),
    you.stage === "table" && document.fullscreenEnabled && button(_("Full screen"), fullScreen, "quiet"),
    iconButton("☰", _("Menu"), () => redraw({ menu: true })));
}

/** The host's choice when the last party's phones have gone. */
export function partyChoice() {
  const { room } = view;
  const names = [...room.teams.flat(), ...room.leader].filter((player) => player.phone !== "here" && !player.unnamed);
  return h("div.stack", { key: "party" },
    heading(),
    h("h2", {}, _("The same party as last time?")),
    guarded("carry on", _("Carry on"), () => tap("carry_on"), "big"),
    h("small", {}, _("The teams, the set-up and any game stay as they are.")),
    guarded("new party", _("Start afresh"), () => tap("new_party"), "big.go"),
    h("small", {}, _("Empty teams and the standard set-up. The history and the decks stay.")),
    names.length > 0 && h("p.news", {}, names.map((player) => player.name).join(", ")));
}

export function waitingForHost() {
  return !view.host && h("div.stack", {}, h("p.news", {}, view.room.waiting), takeOver());
}

export function lobby() {
  const { room, host, you } = view;
  const alone = [...room.teams.flat(), ...room.leader].filter((player) => player.phone === "here").length < 2;
  return h("div.stack", { key: "lobby" },
    heading(),
    waitingForHost(),
    you.stage === "table" ? invitation() : fold(_("Invite"), invitation(), alone),
    teams(),
    offer("shuffle", _("Shuffle teams")),
    secretWords(),
    ...(host ? setUp() : []),
    hostMay("play") && h("div.sticky", {}, guarded("play", _("PLAY"), () => tap("play"), "big")));
}

export function menu() {
  const { room, you } = view;
  return h("div.stack", {},
    h("header", {}, h("h2", {}, _("Menu")), iconButton("✕", _("Close"), () => redraw({ menu: false }))),
    !room.at_home && secretWords(local.menu === "secrets"),
    h("div.stack", {}, hostButtons()),
    takeOver(),
    !room.at_home && fold(_("Teams"), teams()),
    fold(_("Clue rules"), h("ul.rules", {}, room.rules.map((rule) => h("li", {}, rule)))),
    fold(_("Invite"), invitation()),
    toggle(_("Sound on this phone"), recall("sound") !== "off", (on) => remember("sound", on ? "on" : "off")),
    you.name ? h("a", { href: "#table", target: "_blank" }, _("Table view for a TV")) : h("a", { href: "#" }, _("Join the game")),
    you.may?.includes("leave") && button(_("Leave the game"), () => tap("leave"), "warn"));
}

function takeOver() {
  return view.you.may?.includes("take_over") && button(_("The host is away: take over"), () => tap("take_over"));
}

function invitation() {
  const { invitation } = view.room;
  if (!invitation) return false;
  const [before, after] = _("Scan this, or open {address} and type").split("{address}");
  const copyLink = ({ link: address }) => copy(address) && note(_("The link is copied."));
  return h("div.invitation", {},
    qrPicture(invitation.qr, _("Invitation link")),
    h("p", {}, before, h("span.address", {}, invitation.address), after, " ", h("b.code", {}, invitation.code)),
    invitation.by_name && h("small", {}, _("If that fails, try {address}", { address: invitation.by_name })),
    form("pair", copyLink,
      h("input", { name: "link", readonly: true, value: invitation.link, "aria-label": _("Invitation link") }),
      h("button", {}, _("Copy"))));
}

/** `footer(team)` is put under each team's players. */
export function teams(footer = () => false) {
  const { room, board } = view;
  const group = (title, players, team) => {
    const pawn = board.pawns[team];
    const editable = pawn && hostMay("name_team");
    return players.length > 0 && h("section.team", { "aria-label": title },
      editableRow(h("h2", {}, pawn && pawnIcon(pawn), h("span", {}, title)), title, team, editable),
      editable && local.editing === team && teamTools(team),
      h("ol", {}, players.map((player, place) => person(player, team, place))),
      editable && footer(team));
  };
  return h("div.teams", {},
    room.teams.map((players, team) => group(board.pawns[team].name, players, team)),
    group(_("Leader"), room.leader), group(_("Not in a team"), room.bench));
}

function person(player, team, place) {
  const { host } = view;
  const kind = player.unnamed ? "unnamed" : player.phone;
  const state = { unnamed: _("free place"), here: "", away: _("phone away"), none: _("no phone") }[kind];
  const name = h("span.person", {}, h("b", {}, player.name), player.host && h("i", {}, _("Host")),
    player.help.map((help) => h("i.help", {}, help)), h("small", {}, state));
  return h(`li.${kind}`, { key: player.id },
    editableRow(name, player.name, player.id, host),
    host && local.editing === player.id && playerTools(player, team, place));
}

/** A team or a player, with the host's button for changing it. `subject` is the team's number or the player's name. */
function editableRow(content, name, subject, editable) {
  const open = local.editing === subject;
  const openOrClose = () => redraw({ editing: open ? null : subject });
  return h("div.line", {}, content,
    editable && iconButton(open ? "✕" : "⋯", _("Change {name}", { name }), openOrClose, { "aria-expanded": String(open) }));
}
