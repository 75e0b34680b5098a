// Sends decisions in the order they were made, while the editor carries on.

import { post, remove } from "./api.js";
import { button, complain, count, fill, h } from "./dom.js";

export const TYPES = ["synonym", "broader", "narrower", "related"];
export const READINGS = {
  synonym: "is a synonym of",
  expansion: "is one meaning of",
  broader: "is broader than",
  narrower: "is narrower than",
  related: "is related to",
};

const indicator = document.querySelector("#saving");
let last = Promise.resolve();
let waiting = 0;

function note(change) {
  waiting += change;
  indicator.textContent = waiting ? `Saving ${count(waiting, "decision")}…` : "";
}

/** Resolves to whether it was saved. */
function inTurn({ term, related }, send) {
  note(+1);
  last = last.then(send).then(
    () => true,
    (error) => {
      complain(`${related ? `${term} – ${related}` : term}: ${error.message}`);
      return false;
    },
  ).finally(() => note(-1));
  return last;
}

const LARGEST_BATCH = 100;
let gathering = null; // the decisions that wait behind a save, and will go as one

export function decide(verdict) {
  if (!gathering || gathering.verdicts.length === LARGEST_BATCH) gathering = { verdicts: [] };
  const batch = gathering;
  batch.verdicts.push(verdict);
  return inTurn(verdict, async () => {
    if (gathering === batch) gathering = null;
    // If the batch is refused, each goes by itself, so that only those at fault are lost.
    batch.isSaved ??= batch.verdicts.length > 1 &&
      await post("decisions/batch", batch.verdicts).then(() => true, () => false);
    if (!batch.isSaved) await post("decisions", verdict);
  });
}

/** `saved` tells whether there is anything to withdraw, once the decision has had its turn. */
export function undo({ term, related, action }, saved = true) {
  const which = { term, related, action: related ? null : action }; // a term alone may have two
  gathering = null; // a later decision must not overtake this
  return inTurn({ term, related }, async () => (await saved) && remove("decisions", which));
}

const receipt = document.querySelector("#done");

/** Decide, then offer to undo it: a rejected relation leaves no row on the page to do that from. */
export async function decideUndoably(verdict, summary, refresh) {
  fill(receipt);
  if (!(await decide(verdict))) return;
  const withdraw = async () => {
    fill(receipt);
    if (await undo(verdict)) refresh();
  };
  fill(receipt, h("span", {}, summary), button("Undo", withdraw, { class: "plain" }));
  refresh();
}

addEventListener("hashchange", () => fill(receipt));

/** Resolves when all that has been decided so far is published or refused. */
export const settled = () => last;

addEventListener("beforeunload", (event) => {
  if (waiting) event.preventDefault();
});
