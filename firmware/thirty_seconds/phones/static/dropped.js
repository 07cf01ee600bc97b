// A dropped connection: what the page shows meanwhile, and the GOTs that must still reach the box.

import { _ } from "./language.js";

let unconfirmed = [];

/** The turn without its words, and with its clock as it stood when the box was last heard. */
export function frozen({ turn }, heardAt) {
  const { left, deadline } = turn.clock;
  const leftWhenHeard = deadline === null ? left : Math.max(0, Math.min(left, deadline - heardAt));
  const clock = { ...turn.clock, deadline: null, left: leftWhenHeard };
  const wasRunning = ["running", "stop"].includes(turn.phase);
  const advice = turn.slots ? _("No connection. Your time and your GOTs are kept.") : _("No connection. Count with GOT on the box.");
  const news = wasRunning && turn.role === "describer" ? advice : "";
  const score = unconfirmed[unconfirmed.length - 1]?.count ?? turn.score;
  return { ...turn, clock, news, score, phase: wasRunning ? "paused" : turn.phase, items: [], may: [] };
}

/** Keep a GOT until the box has counted it. A tap names an item or, with cardboard cards, the new count. */
export function keepGot({ turn, room }, { item, count = turn.score + unconfirmed.length + 1 }) {
  const isRepeat = unconfirmed.some((got) => (item === undefined ? got.count === count : got.item === item));
  if (!isRepeat) unconfirmed.push({ item, count, scene: room.scene, turnId: String(turn.id) });
}

export function forgetGotsAbove(count) {
  unconfirmed = unconfirmed.filter((got) => got.count <= count);
}

/** Call this with each turn that the box sends. A GOT is sent again after a reconnection, or if it came too late to count. */
export function resendGots(turn, connection, reconnected) {
  const underWay = turn && !["ready", "rolled"].includes(turn.phase);
  unconfirmed = unconfirmed.filter((got) => underWay && got.turnId === String(turn.id) && got.count > turn.score);
  for (const got of unconfirmed) {
    if (!reconnected && (got.resent || turn.phase === "running")) continue;
    got.resent = true;
    connection.send({ do: "delayed_got", item: got.item, count: got.count, scene: got.scene });
  }
}
