// The end of a game: the winner, the records, the awards and the race.

import { COLOURS, DARK, pawnFigure, pawnIcon } from "./art.js";
import { h, svg } from "./dom.js";
import { hostMay } from "./host.js";
import { _ } from "./language.js";
import { heading, waitingForHost } from "./lobby.js";
import { guarded, tap, view } from "./state.js";

const [WIDTH, HEIGHT, EDGE] = [320, 170, 18];
const DASHES = ["none", "10 6", "1 7", "14 5 1 5"];

export function results() {
  const { board, results: { headline, winners, records, awards, listings, race } } = view;
  const award = (kind, title, holder, feat) =>
    h(`section.award.${kind}`, {}, h("h3", {}, title), h("b", {}, holder), h("p", {}, feat));
  const row = ([team, name, feat]) => h("li", {}, pawnIcon(board.pawns[team]), h("b", {}, name), h("span", {}, feat));
  const listing = ([title, rows]) => h("section.listing", {}, h("h3", {}, title), h("ul", {}, rows.map(row)));
  const [standings, ...others] = listings.map(listing);
  return h("div.stack", { key: "results" },
    heading(),
    h("div.winner", {}, h("div", {}, winners.map((team) => pawnIcon(board.pawns[team]))), h("h2", {}, headline)),
    view.you.name && waitingForHost(),
    h("div.trophies", {},
      standings,
      records.map(([feat, mark, holder]) => award("record", _("NEW RECORD"), holder, `${feat}: ${mark}`)),
      awards.map((each) => award("", ...each)),
      others,
      h("section.listing.race", {}, h("h3", {}, _("THE RACE")), chart(race))),
    hostMay("home") && h("div.sticky", {}, guarded("home", _("Play again"), () => tap("home"), "big")));
}

/** Each team has its own dashes, and its pawn at the end of its line. */
function chart(race) {
  const { pawns, finish, description } = view.board;
  const highest = Math.max(finish, ...race.flat());
  const plotWidth = WIDTH - EDGE * (1 + pawns.length);
  const heightOf = (position) => HEIGHT - EDGE / 2 - ((HEIGHT - 1.6 * EDGE) * position) / highest;
  const lines = race.map((line, team) => {
    const points = line.map((position, round) => [4 + (plotWidth * round) / (line.length - 1), heightOf(position)]);
    const [x, y] = points[points.length - 1];
    const stroke = pawns[team].colour === "white" ? DARK : COLOURS[pawns[team].colour][0];
    return svg("g", {}, svg("polyline", { points: points.join(" "), stroke, "stroke-dasharray": DASHES[team] }),
      svg("g", { transform: `translate(${x + EDGE * (team + 0.6)} ${y - 3}) scale(0.5)` }, pawnFigure(pawns[team])));
  });
  return svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": description },
    svg("path", { d: `M0 ${heightOf(finish)}H${WIDTH}`, stroke: DARK, "stroke-dasharray": "4 4" }), ...lines);
}
