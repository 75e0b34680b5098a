// A concept's definition with its origin, and the form that changes it.

import { decideUndoably } from "./decisions.js";
import { button, h } from "./dom.js";

const ORIGINS = {
  dictionary: "From a dictionary",
  glossary: "From a glossary",
  sentence: "Quoted",
  model: "Written by a language model, from",
  editor: "Written by an editor",
  imported: "From your vocabulary",
};

export function definitionOf(entry, language) {
  const { definition, definition_origin: origin, definition_document: source, definition_status: status } = entry;
  return definition && [
    h("p", { class: "definition", lang: language, dir: "auto" }, definition),
    h("p", { class: "origin quiet" }, ORIGINS[origin], source && [": ", h("cite", {}, source)],
      status === "accepted" && origin !== "editor" && h("span", { class: "badge" }, status)),
  ];
}

/** `term` is how a decision names the entry. */
export function definitionForm({ definition, definition_status: status }, term, refresh) {
  const define = (text, summary) => decideUndoably({ action: "define", term, text }, summary, refresh);
  const field = h("textarea", { required: true, rows: 3, maxlength: 2000, placeholder: "Definition", "aria-label": "Definition" },
    definition);
  const onsubmit = (event) => {
    event.preventDefault();
    // Saved as it stands, a quotation stays one.
    define(field.value === definition ? undefined : field.value, "Saved the definition");
  };
  return h("form", { class: "actions", onsubmit }, field,
    h("button", {}, "Save definition"),
    status === "proposed" && button("Accept definition", () => define(undefined, "Accepted the definition")),
    definition && button("Remove definition", () => define("", "Removed the definition")));
}
