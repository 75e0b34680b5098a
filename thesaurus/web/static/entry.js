// The page of one term.

import { get } from "./api.js";
import { authorField, decide, decideUndoably, READINGS, TYPES } from "./decisions.js";
import { definitionForm, definitionOf } from "./definition.js";
import { bar, button, card, count, fill, fold, h, later, quiet, subjectLink, termAddress, termLink } from "./dom.js";
import { evidence, quotations, unhurried } from "./evidence.js";
import { graph } from "./graph.js";
import { stepsAbout } from "./history.js";

const HEADINGS = { synonym: "Synonyms", broader: "Broader", narrower: "Narrower", related: "Related" };
const INSTANTIAL = { broader: "Instance of", narrower: "Instances" };
const SHOWN = 12;

/** `name` is how a decision names the related term. */
function relationActions(term, name, { related, type, status }, refresh) {
  if (status === "imported") return quiet("This is from your vocabulary, and can be changed only there.");
  const act = (action, summary, more) => () => decideUndoably({ action, term, related: name, ...more }, summary, refresh);
  // A related pair may be proposed as synonyms too, which is not what this row offers.
  const accept = type === "related" ? act("retype", `Accepted ${related}`, { type }) : act("accept", `Accepted ${related}`);
  const retype = (other) => button(other, act("retype", `Made ${related} ${other}`, { type: other }),
    { class: "plain", "aria-label": `Make it ${other}` });
  return h("div", { class: "actions" },
    status === "accepted"
      ? button("Withdraw", act("undo", `Withdrew ${related}`))
      : button("Accept", accept, { class: "primary" }),
    button("Reject", act("reject", `Rejected ${related}`)),
    h("span", { class: "retype" }, "Make it", TYPES.filter((other) => other !== type).map(retype)));
}

/** How a decision names the entry: by its sense or URI, if another concept has the same label. */
const named = ({ term, concept, namesakes, sense }) => sense ?? (namesakes.length ? concept : term);

/** "mercury" for "mercury (planet)". */
const wordOf = (label) => label.replace(/ \([^(]*\)$/, "");

/** The uses of an acronym that have no known expansion have no name but the acronym. */
const senseLink = ({ sense, term, concept }) =>
  h("a", { href: termAddress(sense && sense === wordOf(sense) ? concept : sense ?? term), dir: "auto" }, sense ?? term);

const otherSense = (other, { term }) => (other.sense || other.term !== term
  ? h("p", {}, "Another sense: ", senseLink(other), " ",
    h("small", { class: "quiet" }, count(other.frequency, "use")))
  : h("p", {}, "Another concept has this label too: ", termLink(other.concept)));

function row(entry, relation, top, edit) {
  const { related, concept, score, status } = relation;
  // A build's sense is named by its qualifier, and an imported concept by its URI.
  const name = (edit.keepsVocabulary && concept) || related;
  let panel;
  const toggle = button("Why", () => {
    panel ??= item.appendChild(h("div", { class: "panel" },
      edit && relationActions(named(entry), name, relation, edit.refresh), evidence(entry.sense ?? entry.term, related)));
    panel.hidden = toggle.ariaExpanded === "true";
    toggle.ariaExpanded = !panel.hidden;
  }, { class: "plain", "aria-expanded": "false", "aria-label": `Why ${related}` });
  const badge = status !== "proposed" && h("span", { class: "badge" }, status);
  // A sense's bare word is no relation to explain or decide on.
  if (entry.sense && related === wordOf(entry.sense)) return h("li", {}, h("div", { class: "relation" }, termLink(related)));
  const item = h("li", {},
    h("div", { class: "relation" }, h("span", {}, termLink(related, concept), badge), bar(score / top, score.toFixed(2)), toggle));
  return item;
}

function group(entry, type, instantial, top, edit) {
  const rows = entry.relations.filter((each) => each.type === type && each.instantial === instantial)
    .filter((each) => each.related !== entry.sense)
    .map((each) => row(entry, each, top, edit));
  const list = h("ul", {}, rows.slice(0, SHOWN));
  const more = rows.length > SHOWN && button(`Show all ${rows.length}`, () => {
    list.append(...rows.slice(SHOWN));
    rows[SHOWN].querySelector("a").focus();
    more.remove();
  }, { class: "plain" });
  return rows.length && h("section", { class: `group ${type}` }, h("h2", {}, (instantial ? INSTANTIAL : HEADINGS)[type]), list, more);
}

function editing(entry, { refresh }) {
  const { preferred, status, sense } = entry;
  const term = sense ?? entry.term;
  const known = h("datalist", { id: "known" });
  const oninput = async () => {
    const found = await get("suggest", { q: other.value }).catch(() => []);
    fill(known, found.map((each) => h("option", { value: each.term })));
  };
  const other = h("input", {
    required: true, placeholder: "Another term", "aria-label": "Another term", list: "known", autocomplete: "off", oninput,
  });
  const type = h("select", { "aria-label": "Relation" },
    TYPES.map((value) => h("option", { value }, `${READINGS[value]} this`)));
  const onsubmit = async (event) => {
    event.preventDefault();
    const verdict = { action: "add", term: named(entry), related: other.value, type: type.value };
    const add = (top) => decideUndoably({ ...verdict, top }, `Added ${verdict.related}`, refresh);
    const error = await add();
    if (error?.status !== 404 || verdict.type !== "broader") return;
    error.notice.lastChild.before(button("Add it as a top concept", () => error.notice.remove() ?? add(true)));
  };
  const block = async () => {
    if (!(await decide({ action: "block", term }).refusal)) location.hash = "#/review/decisions";
  };
  return card("Edit",
    h("form", { class: "actions", onsubmit }, other, known, type, h("button", {}, "Add")),
    entry.definition_status !== "imported" && definitionForm(entry, named(entry), refresh),
    status !== "imported" && h("div", { class: "actions" },
      preferred !== term && button("Prefer this label", () =>
        decideUndoably({ action: "prefer", term }, `Preferred ${term}`, refresh)),
      !sense && entry.relations.some(({ type }) => type === "synonym") && button("Split from its synonyms", () =>
        decideUndoably({ action: "split", term }, `Split ${term} off`, refresh)),
      button(`Leave this ${sense && sense !== wordOf(sense) ? "sense" : "term"} out`, block)),
    authorField());
}

const KINDS = { name: "A name", acronym: "An acronym" };

/** What is known of a term, in one line. */
export const facts = ({ kind, frequency, documents, probability }) => [
  KINDS[kind],
  `Used ${count(frequency, "time")}${documents ? ` in ${count(documents, "document")}` : ""}`,
  probability !== null && `${Math.round(100 * probability)}% likely a term of the field`,
].filter(Boolean).join(" · ");

export function entryPage(entry, about, refresh) {
  const { preferred, frequency, concept, path, relations } = entry;
  const term = entry.sense ?? entry.term;
  const isShared = entry.sense || entry.namesakes.length;
  const edit = !about.read_only && { refresh, keepsVocabulary: about.keeps_vocabulary };
  // A published measure other than the default may score above 1.
  const top = Math.max(1, ...relations.map(({ score }) => score));
  const legend = h("ul", { class: "legend" }, TYPES.map((type) => h("li", { class: type }, type)));
  return [
    h("header", {},
      path.length && h("nav", { "aria-label": "Broader terms" },
        h("ol", { class: "path" }, path.map((each, at) => h("li", {}, termLink(each, entry.path_concepts[at]))))),
      h("h1", { lang: about.language, dir: "auto" }, term),
      preferred !== term && h("p", {}, "The preferred term is ", termLink(preferred, concept), "."),
      entry.other_senses.map((other) => otherSense(other, entry)),
      definitionOf(entry, about.language),
      entry.subject && quiet("Subject: ", subjectLink(entry.subject)),
      quiet(`${facts(entry)} · `, h("code", {}, concept)),
      frequency > 0 && fold("Examples", () =>
        unhurried("examples", { term }, (found) => quotations(found) || quiet("No sentence is short enough to show."))),
      fold("History", () => stepsAbout(concept))),
    h("div", { class: "columns" },
      h("div", { class: "card" },
        relations.length
          ? TYPES.flatMap((type) => [false, true].map((instantial) => group(entry, type, instantial, top, edit)))
          : quiet("No relations.")),
      h("div", { class: "stack" },
        relations.length && card("Neighbourhood",
          later(get("graph", { term: isShared ? concept : term }), (links) => graph(isShared ? preferred : term, links, top)), legend),
        edit && editing(entry, edit))),
  ];
}
