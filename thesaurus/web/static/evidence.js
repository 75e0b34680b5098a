// Why two terms are related. Stored scores come at once; the rest is worked out on request.

import { get } from "./api.js";
import { bar, fold, h, later, pause, quiet } from "./dom.js";
import { CLUES, LIKENESSES, SLIGHT } from "./measures.js";

const PAUSE = 200; // an editor who moves on at once should not keep the server busy
const PLAUSIBLE = 0.1; // of a sense, against the term's likeliest

const part = (title, ...content) => h("section", {}, h("h3", {}, title), content);
const pair = (name, value, title) => h("div", { title }, h("dt", {}, name), h("dd", {}, value));
const degree = (strength) => ["none", "weak", "fair", "strong"][Math.min(3, Math.floor(strength * 4))];

function summary(signs) {
  const graded = signs.filter(({ strength }) => strength !== null).sort((a, b) => b.strength - a.strength);
  const clues = signs.filter(({ measure, score }) => CLUES[measure] && Math.abs(score) >= (SLIGHT[measure] ?? 0.05))
    .sort((a, b) => b.score - a.score);
  return [
    clues.length && part("Clues", h("ul", { class: "clues" }, clues.map(({ measure }) => h("li", {}, CLUES[measure])))),
    graded.length && part("Alike in", h("dl", { class: "measures" }, graded.map(({ measure, strength }) =>
      pair(LIKENESSES[measure] ?? measure, bar(strength, degree(strength)), measure)))),
  ];
}

function marked(sentence, mentions) {
  const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const any = [...mentions].sort((a, b) => b.length - a.length).map(literal).join("|");
  const pieces = sentence.split(new RegExp(`(?<!\\p{L})(${any})(?!\\p{L})`, "u"));
  return pieces.map((piece, at) => (at % 2 ? h("mark", {}, piece) : piece));
}

export const quotations = (examples) => examples.length && part("In the documents",
  examples.map(({ sentence, mentions }) => h("blockquote", { dir: "auto" }, marked(sentence, mentions))));

const sense = ({ term, source, definition }) =>
  h("li", {}, h("b", {}, term), " ", definition, " ", h("small", { class: "quiet" }, source));

function explanation({ reason, verdicts, examples, shared_contexts: contexts, senses, scores }) {
  const likely = senses.filter(({ weight }) => weight >= PLAUSIBLE);
  return [
    reason && part("Why this type", h("p", {}, reason)),
    verdicts.length && part("Language model", verdicts.map(({ text }) => h("p", {}, text))),
    quotations(examples),
    contexts.length && part("Both occur near", h("p", {}, contexts.join(" · "))),
    likely.length && fold("Dictionary senses", () => h("ul", { class: "senses" }, likely.map(sense))),
    fold("Every measure's score", () => h("dl", { class: "measures" },
      Object.entries(scores).map(([measure, score]) => pair(measure, score?.toFixed(2) ?? quiet("unknown"))))),
  ];
}

/** Like `later`, for an answer that costs the server something. */
export function unhurried(path, parameters, render, waiting) {
  const answer = pause(PAUSE).then(() => place.isConnected && get(path, parameters));
  const place = later(answer, (found) => found && render(found), waiting);
  return place;
}

export const evidence = (term, other) => h("div", { class: "evidence" },
  later(get("evidence", { term, other }), summary),
  unhurried("explain", { term, other }, explanation, "Looking for sentences and senses…"));
