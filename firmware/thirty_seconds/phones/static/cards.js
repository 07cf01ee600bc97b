// The host's form for cards to print.

import { field, fold, h, numberField, toggle } from "./dom.js";
import { answerBox, ask, report } from "./forms.js";
import { _ } from "./language.js";
import { local, view } from "./state.js";

const entered = new Map(); // what the host has changed, which a redraw would otherwise undo

export function cardsToPrint() {
  const { decks, papers, numbers } = view.host.cards;
  const { link, busy } = local.cards ?? {};
  const tick = (label, name, value, usual) => {
    const id = `${name} ${value}`;
    return toggle(label, entered.get(id) ?? usual, (checked) => entered.set(id, checked), { name, value });
  };
  const number = (label, name) => {
    const [usual, min, max] = numbers[name];
    const oninput = ({ target }) => entered.set(name, target.value);
    return numberField(label, { name, min, max, required: true, value: entered.get(name) ?? usual, oninput });
  };
  return fold(_("Cards to print"), h("form.stack.cards", { onsubmit: make },
    h("div.stack", {}, decks.map(([name, title, chosen]) => tick(title, "deck", name, chosen))),
    number(_("Number of cards"), "count"),
    field(_("Paper"), h("select", { name: "paper" }, papers.map((paper) => h("option", {}, paper))), "row"),
    number(_("Width in mm"), "width"),
    number(_("Height in mm"), "height"),
    tick(_("Use printed words again if new ones run out"), "reuse", "yes", false),
    h("button", { disabled: Boolean(busy) }, _("Make the cards")),
    answerBox("cards", link && h("a", { href: link, download: "" }, _("Save the PDF")))));
}

async function make(event) {
  event.preventDefault();
  const order = new URLSearchParams(new FormData(event.currentTarget));
  report("cards", { text: _("Making the cards. Keep this page open."), busy: true });
  report("cards", await ask(`cards?${order}`));
}
