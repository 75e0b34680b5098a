// The page of one term.

import { get } from "./api.js";
import { decide, READINGS, TYPES, undo } from "./decisions.js";
import { bar, button, card, count, h, later, quiet, termLink } from "./dom.js";
import { evidence } from "./evidence.js";
import { graph } from "./graph.js";

const HEADINGS = { synonym: "Synonyms", broader: "Broader", narrower: "Narrower", related: "Related" };
const SHOWN = 12;

function relationActions(term, { related, type, status }, edit) {
  const act = (action, more) => () => edit(decide({ action, term, related, ...more }));
  return h("div", { class: "actions" },
    status === "accepted"
      ? button("Withdraw", () => edit(undo({ term, related })))
      : button("Accept", act("accept"), { class: "primary" }),
    button("Reject", act("reject")),
    TYPES.filter((other) => other !== type).map((other) =>
      button(`Make ${other}`, act("retype", { type: other }), { class: "plain" })));
}

function row(term, relation, edit) {
  const { related, score, status } = relation;
  let panel;
  const toggle = button("Why", () => {
    panel ??= item.appendChild(h("div", { class: "panel" },
      edit && relationActions(term, relation, edit), evidence(term, related)));
    panel.hidden = toggle.ariaExpanded === "true";
    toggle.ariaExpanded = !panel.hidden;
  }, { class: "plain", "aria-expanded": "false", "aria-label": `Why ${related}` });
  const badge = status !== "proposed" && h("span", { class: "badge" }, status);
  const item = h("li", {},
    h("div", { class: "relation" }, h("span", {}, termLink(related), badge), bar(score), toggle));
  return item;
}

function group({ term, relations }, type, edit) {
  const rows = relations.filter((each) => each.type === type).map((each) => row(term, each, edit));
  const list = h("ul", {}, rows.slice(0, SHOWN));
  const more = rows.length > SHOWN && button(`Show all ${rows.length}`, () => {
    list.append(...rows.slice(SHOWN));
    rows[SHOWN].querySelector("a").focus();
    more.remove();
  }, { class: "plain" });
  return rows.length && h("section", { class: `group ${type}` }, h("h2", {}, HEADINGS[type]), list, more);
}

function editing({ term, preferred }, edit) {
  const other = h("input", { required: true, placeholder: "Another term", "aria-label": "Another term" });
  const type = h("select", { "aria-label": "Relation" },
    TYPES.map((value) => h("option", { value }, `${READINGS[value]} this`)));
  const onsubmit = (event) => {
    event.preventDefault();
    edit(decide({ action: "add", term, related: other.value, type: type.value }));
  };
  const block = async () => {
    if (await decide({ action: "block", term })) location.hash = "#/review/decisions";
  };
  return card("Edit",
    h("form", { class: "actions", onsubmit }, other, type, h("button", {}, "Add")),
    h("div", { class: "actions" },
      preferred !== term && button("Prefer this label", () => edit(decide({ action: "prefer", term }))),
      button("Leave this term out", block)));
}

export function entryPage(entry, about, refresh) {
  const { term, preferred, definition, frequency, concept, path, relations } = entry;
  const edit = !about.read_only && (async (saved) => (await saved) && refresh());
  const legend = h("ul", { class: "legend" }, TYPES.map((type) => h("li", { class: type }, type)));
  return [
    h("header", {},
      path.length && h("nav", { "aria-label": "Broader terms" },
        h("ol", { class: "path" }, path.map((each) => h("li", {}, termLink(each))))),
      h("h1", { lang: about.language, dir: "auto" }, term),
      preferred !== term && h("p", {}, "The preferred term is ", termLink(preferred), "."),
      definition && h("p", { class: "definition", lang: about.language }, definition),
      quiet(`Used ${count(frequency, "time")} · `, h("code", {}, concept))),
    h("div", { class: "columns" },
      h("div", { class: "card" },
        relations.length ? TYPES.map((type) => group(entry, type, edit)) : quiet("No relations.")),
      h("div", { class: "stack" },
        relations.length && card("Neighbourhood",
          later(get("graph", { term }), (links) => graph(term, links)), legend),
        edit && editing(entry, edit))),
  ];
}
