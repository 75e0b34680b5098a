// The search box: an ARIA combobox that suggests terms as one types.

import { get } from "./api.js";
import { fill, h, isShortcut, number, termAddress } from "./dom.js";

const input = document.querySelector("#search");
const list = document.querySelector("#suggestions");
let offered = { typed: "", terms: [] };
let active = 0;

function show(isShown) {
  list.hidden = !isShown;
  input.setAttribute("aria-expanded", isShown);
  if (!isShown) input.removeAttribute("aria-activedescendant");
}

function highlight(place) {
  if (!offered.terms.length) return;
  active = (place + offered.terms.length) % offered.terms.length;
  [...list.children].forEach((option, at) => option.setAttribute("aria-selected", at === active));
  input.setAttribute("aria-activedescendant", `suggestion-${active}`);
}

function go(term) {
  input.value = "";
  input.blur();
  location.hash = termAddress(term);
}

const option = ({ term, preferred, frequency }, at) =>
  h("li", { id: `suggestion-${at}`, role: "option", onclick: () => go(term) },
    h("span", {}, term, preferred !== term && h("span", { class: "quiet" }, ` → ${preferred}`)),
    h("small", { class: "quiet" }, number(frequency)));

async function suggest() {
  const typed = input.value;
  if (!typed.trim()) return show(false);
  let nothing = "No term matches.";
  const found = await get("suggest", { q: typed }).catch((error) => {
    nothing = error.message;
    return [];
  });
  if (typed !== input.value || document.activeElement !== input) return; // a late answer
  offered = { typed, terms: found.map(({ term }) => term) };
  const none = h("li", { role: "option", "aria-disabled": "true", class: "quiet" }, nothing);
  fill(list, found.length ? found.map(option) : none);
  show(true);
  highlight(0);
}

async function enter(typed) {
  if (offered.typed !== typed) await suggest();
  if (typed === input.value) go((offered.typed === typed && offered.terms[active]) || typed.trim());
}

function onKey(event) {
  if (event.isComposing) return;
  if (event.key === "ArrowDown") highlight(active + 1);
  else if (event.key === "ArrowUp") highlight(active - 1);
  else if (event.key === "Escape") input.blur();
  else if (event.key === "Enter" && input.value.trim()) enter(input.value);
  else return;
  event.preventDefault();
}

export function startSearch() {
  input.addEventListener("input", suggest);
  input.addEventListener("focus", suggest);
  input.addEventListener("blur", () => show(false));
  input.addEventListener("keydown", onKey);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // or blur would hide it
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || !isShortcut(event)) return;
    event.preventDefault();
    input.focus();
  });
}
