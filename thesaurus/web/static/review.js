// The review page: a queue worked through from the keyboard, and the decisions that stand.

import { get } from "./api.js";
import { authorField, decideUndoably, READINGS, TYPES } from "./decisions.js";
import { button, chips, fill, h, isShortcut, later, moment, quiet, termLink, whileShown } from "./dom.js";
import { facts } from "./entry.js";
import { evidence, quotations, unhurried } from "./evidence.js";
import { stepsAbout } from "./history.js";
import { Queue, verdictOn } from "./queue.js";

const TABS = { "": "Synonyms and broader", related: "Related", terms: "Terms", decisions: "Decisions", history: "History" };
const SOURCES = {
  "": ["review/relations"],
  related: ["review/relations", { type: "related" }],
  terms: ["review/terms"],
};
const DONE = { reject: "rejected", keep: "kept", block: "left out", prefer: "preferred", define: "defined" };
const [BEHIND, LISTED, PAGE] = [3, 12, 100];
const CATCH_UP = 2000; // milliseconds

const statement = ({ term, concept, related, related_concept, type }, name = (text) => text) => related
  ? [name(related, related_concept), h("span", { class: "reading" }, ` ${READINGS[type] ?? "and"} `), name(term, concept)]
  : name(term, concept);

const outcome = ({ action, type }, ...more) =>
  h("span", { class: `badge ${action}` }, DONE[action] ?? type, more);

function standing(item) {
  if (verdictOn(item)) return outcome(verdictOn(item));
  return item.settled && outcome(item.settled, ` by ${item.settled.author ?? "someone"}`);
}

/** Each is a key, a label and what they do. */
function commands(queue, about) {
  const item = queue.current;
  const moves = [["k", "Previous", () => queue.go(queue.place - 1)], ["j", "Next", () => queue.next()]];
  if (about.read_only) return [moves];
  const decide = (...verdict) => () => queue.decide(...verdict);
  moves.unshift(["u", "Undo", () => queue.undo()]);
  if (!item) return [moves];
  if (item.parents?.length) {
    const [likeliest] = item.parents;
    return [
      item.parents.map((parent, at) => [`${at + 1}`, `Under ${parent.related}`, decide("retype", "broader", parent)]),
      [["a", "Accept", decide("retype", "broader", likeliest)],
        ["s", `Label of ${likeliest.related}`, decide("retype", "synonym", likeliest)],
        ["t", "Top concept", decide("keep")], ["x", "Leave out", decide("block")]],
      moves,
    ];
  }
  if (!item.related) return [[["a", "Keep", decide("keep")], ["x", "Leave out", decide("block")]], moves];
  // Accepting names the type shown, since a decision still being saved may change what is published.
  return [
    [["a", "Accept", decide("retype", item.type)], ["x", "Reject", decide("reject")]],
    TYPES.map((type) => [type[0], type[0].toUpperCase() + type.slice(1), decide("retype", type)]),
    moves,
  ];
}

const control = (key, label, act) =>
  button([label, h("kbd", { "aria-hidden": "true" }, key)], act,
    { class: key === "a" && "primary", "aria-keyshortcuts": key });

// A likely synonym may have no entry yet.
const definition = (term) => later(get("entry", { term }).catch(() => ({})), (entry) =>
  entry.definition && h("p", {}, h("b", {}, term), " ", entry.definition), "");

const support = ({ term, related }) => related
  ? [definition(related), definition(term), evidence(term, related)]
  : later(get("entry", { term }), (entry) => [
    entry.definition && h("p", {}, entry.definition),
    h("h3", {}, "Nearest terms"),
    chips(entry.relations.slice(0, 15).map((each) => each.related)),
    unhurried("examples", { term }, quotations, ""),
  ]);

async function queueView(source, about, signal) {
  const queue = new Queue(about.step, ...source);
  await queue.refill();
  const list = h("ol", { class: "card queue", "aria-label": "Queue" });
  const [question, controls, detail] = [h("div", { "aria-live": "polite" }), h("div", { class: "controls" }), h("div")];
  let shown = null, layout;
  queue.onchange = () => {
    const { items, place, current } = queue;
    const first = Math.max(0, place - BEHIND);
    fill(list, items.slice(first, first + LISTED).map((item, at) =>
      h("li", { "aria-current": item === current && "true" },
        button([h("span", {}, statement(item)), standing(item)],
          () => queue.go(first + at), { tabindex: -1 }))));
    if (current === shown) return;
    shown = current;
    fill(question, current
      ? [h("h2", { class: "question" }, statement(current, termLink)),
        quiet(current.related ? `Score ${current.score.toFixed(2)}` : facts(current)),
        current.evidence && h("p", {}, current.evidence)]
      : h("h2", { class: "question" }, "Nothing more to review here."));
    fill(detail, current && support(current));
    // The buttons stay while they can, so that the one in focus keeps it.
    const sets = commands(queue, about);
    if (layout === JSON.stringify(sets)) return;
    layout = JSON.stringify(sets);
    fill(controls, sets.map((set) => h("div", { class: "actions" },
      set.map(([key, label]) => control(key, label, () => press(key))))));
  };
  const press = (key) => commands(queue, about).flat().find(([own]) => own === key)?.[2]();
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (list.isConnected && isShortcut(event) && (!event.repeat || "jk".includes(key))) press(key);
  }, { signal });
  whileShown(list, CATCH_UP, () => queue.catchUp(), signal);
  queue.onchange();
  return h("div", { class: "desk" }, h("section", { class: "card" }, question, controls, detail), list);
}

async function decisionsView(about, refresh, offset = 0) {
  const found = await get("decisions", { limit: PAGE + 1, offset });
  if (!found.length) return quiet("Nothing has been decided yet.");
  const withdraw = ({ term, related, action }) => () =>
    decideUndoably({ action: "undo", term, related, which: action }, "Withdrew the decision", refresh);
  const more = found.length > PAGE && button("Show older", () =>
    more.replaceWith(later(decisionsView(about, refresh, offset + PAGE), (view) => view)));
  return [h("ul", { class: "card decisions" }, found.slice(0, PAGE).map((decision) =>
    h("li", {},
      h("span", {}, statement(decision, termLink), outcome({ ...decision, type: "accepted" }),
        decision.definition && quiet(decision.definition), decision.note && quiet(decision.note)),
      h("small", { class: "quiet" }, [decision.author, moment(decision.decided_at)].filter(Boolean).join(" · ")),
      !about.read_only && button("Withdraw", withdraw(decision), { class: "plain" })))), more];
}

function view(tab, about, refresh, signal) {
  if (Object.hasOwn(SOURCES, tab)) return queueView(SOURCES[tab], about, signal);
  return tab === "history" ? h("div", { class: "card" }, stepsAbout()) : decisionsView(about, refresh);
}

export async function reviewPage(tab, about, refresh, signal) {
  return [
    h("header", {}, h("h1", {}, "Review"), about.read_only ? quiet("This server is read-only.") : authorField()),
    h("nav", { class: "tabs", "aria-label": "Queues" }, Object.entries(TABS).map(([name, label]) =>
      h("a", { href: `#/review/${name}`, "aria-current": name === tab && "page" }, label))),
    await view(tab, about, refresh, signal),
  ];
}
