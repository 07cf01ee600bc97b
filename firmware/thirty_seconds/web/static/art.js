// The colours, pawns and topic icons of the board.

import { svg } from "./dom.js";

export const DARK = "#1d1733";
export const LIGHT = "#ffffff";

// Each pair is a fill colour and a text colour that is readable on it.
export const COLOURS = {
  red: ["#dc2f3c", LIGHT], blue: ["#2468e0", LIGHT], green: ["#3cc47c", DARK], yellow: ["#ffd23f", DARK],
  purple: ["#8250df", LIGHT], orange: ["#ff9838", DARK], pink: ["#ff8fc2", DARK], white: ["#f7f4ee", DARK],
  black: ["#26242e", LIGHT], brown: ["#8d5a36", LIGHT], grey: ["#a9adba", DARK],
};
export const TOPIC_COLOURS = [
  "#ffd166", "#7cc6fe", "#c9b1ff", "#ff9f80", "#8fe0a2", "#ffb3d1", "#6fe3dc", "#dce775", "#d9c3a5", "#c3ccdb",
];

// SVG paths that stay within 12 units of the origin.
const TOPIC_ICONS = {
  People: "M-4.5-5a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0M-9 10a9 7 0 0 1 18 0z",
  Places: "M0 11C-4 6-8 2-8-3a8 8 0 0 1 16 0C8 2 4 6 0 11zM-2.5-3a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
  Objects: "M0-10l9 5V5L0 10-9 5V-5zM-9-5L0 0l9-5M0 0V10",
  Actions: "M3-11L-8 2h7l-2 9L8-2H1z",
  Nature: "M-7 7C-11-4-2-10 10-10C10 2 4 11-7 7zM-10 10L3-3",
  Food: "M-9-10v5a4 4 0 0 0 8 0v-5M-5-10V10M8 10V-10C3-8 3-2 3 3H8",
  Entertainment: "M0-10l3 6.5 7 1-5 5 1.2 7L0 6l-6.2 3.5 1.2-7-5-5 7-1z",
};
const HEADS = [
  "M-15 0a15 15 0 1 0 30 0a15 15 0 1 0-30 0",
  "M-13-13h26v26h-26z",
  "M0-20L19 12H-19z",
  "M0-19L18 0 0 19-18 0z",
];

export function text(words, size, fill, y = 0) {
  return svg("text", { "font-size": size, fill, y: y + size * 0.35, "text-anchor": "middle" }, words);
}

/** A topic's picture, or the start of its name if it has none. */
export function topicIcon(space) {
  if (!Object.hasOwn(TOPIC_ICONS, space.topic)) return text([...space.label].slice(0, 3).join(""), 14, DARK);
  return svg("path", { d: TOPIC_ICONS[space.topic], class: "board-sign", stroke: DARK });
}

/** A pawn 50 high around the origin. Its head has the team's shape and initial. */
export function pawnFigure({ team, initial, colour }) {
  const [fill, ink] = COLOURS[colour];
  const outline = (attributes) => [
    svg("path", { d: "M-6-2Q-6 13-14 18V23H14V18Q6 13 6-2z", ...attributes }),
    svg("path", { d: HEADS[team], transform: "translate(0 -9)", ...attributes }),
  ];
  return svg("g", { class: "board-figure" },
    ...outline({ stroke: LIGHT, "stroke-width": 7 }),
    ...outline({ fill, stroke: DARK, "stroke-width": 2 }),
    text(initial, [...initial].length > 1 ? 13 : 18, ink, team === 2 ? -7 : -9)); // A triangle's initial sits lower.
}

/** A pawn of the board's view, to stand beside its team's name. */
export function pawnIcon(pawn) {
  return svg("svg", { viewBox: "-24 -34 48 62", class: "pawn-icon", "aria-hidden": true }, pawnFigure(pawn));
}
