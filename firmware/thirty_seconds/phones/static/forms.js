// What the forms share: typed names, and the host's requests that carry or fetch a file.

import { field, form, h } from "./dom.js";
import { _ } from "./language.js";
import { connection, local, note, redraw, view } from "./state.js";

export const nameInput = (given) => h("input", { maxlength: view.constants.longestName, autocomplete: "off", ...given });

/** A field for one name after another. While the page is offline, what was typed stays in it. */
export function addingForm(name, label, buttonLabel, add) {
  const submit = ({ [name]: input }) => {
    if (!connection.online) return;
    add(input.value);
    input.value = "";
    input.focus();
  };
  return form("pair", submit, field(label, nameInput({ name, required: true })), h("button", {}, buttonLabel));
}

export const post = (address, body) => fetch(address, { method: "POST", body, headers: { "X-Seat": view.you.token } });

/** The box's answer, which always has a `text`. */
export function ask(address, body, failure = _("The box did not answer. Try again.")) {
  return post(address, body).then((response) => response.json()).catch(() => ({ text: failure }));
}

/** The place in a form where `report` shows the answer, which it keeps as `local[name]`. */
export function answerBox(name, ...more) {
  return h("div.stack", { role: "status", "data-answer": name }, local[name] && h("p.news", {}, local[name].text), ...more);
}

/** It scrolls to the answer, which PLAY would cover. If a game has taken the form's place, the answer becomes a note. */
export function report(name, answer) {
  redraw({ [name]: answer });
  const box = document.querySelector(`[data-answer=${name}]`);
  if (box) box.scrollIntoView({ block: "center" });
  else note(answer.text);
}
