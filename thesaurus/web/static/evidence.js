// Why two terms are related. Stored scores come at once; the rest is worked out on request.

import { get } from "./api.js";
import { bar, fill, h, later, quiet } from "./dom.js";

const PAUSE = 350; // an editor who moves on at once should not keep the server busy

const part = (title, ...content) => h("section", {}, h("h3", {}, title), content);

function scores(found) {
  const rows = Object.entries(found).filter(([, score]) => score !== null);
  if (!rows.length) return quiet("No scores are stored for this pair.");
  return part("Scores", h("dl", { class: "measures" }, rows.map(([measure, score]) =>
    h("div", {}, h("dt", {}, measure), h("dd", {}, bar(score))))));
}

function marked(sentence, terms) {
  const literal = (term) => term.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/[ -]/g, "[ -]");
  const any = [...terms].sort((a, b) => b.length - a.length).map(literal).join("|");
  const pieces = sentence.split(new RegExp(`(?<!\\p{L})((?:${any})(?:e?s)?)(?!\\p{L})`, "iu"));
  return pieces.map((piece, at) => (at % 2 ? h("mark", {}, piece) : piece));
}

const sense = ({ term, source, weight, definition }) =>
  h("li", {}, h("b", {}, term), " ", definition, " ",
    h("small", { class: "quiet" }, `${source}, weight ${weight.toFixed(2)}`));

const explanation = ({ reason, examples, shared_contexts: contexts, senses }) => [
  reason && part("Why this type", h("p", {}, reason)),
  examples.length && part("In the documents", examples.map(({ sentence, terms }) =>
    h("blockquote", { dir: "auto" }, marked(sentence, terms)))),
  contexts.length && part("Shared contexts", h("p", {}, contexts.join(" · "))),
  senses.length && part("Dictionary senses", h("ul", { class: "senses" }, senses.map(sense))),
];

export function evidence(term, other) {
  const measures = h("div", {}, later(get("evidence", { term, other }), scores));
  const explained = new Promise((resolve) => setTimeout(resolve, PAUSE))
    .then(() => measures.isConnected && get("explain", { term, other }));
  const rest = later(explained, (found) => {
    if (found && !measures.querySelector("dl")) fill(measures, scores(found.scores));
    return found && explanation(found);
  }, "Looking for sentences and senses…");
  return h("div", { class: "evidence" }, measures, rest);
}
