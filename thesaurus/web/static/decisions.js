// Sends decisions in the order they were made, while the editor carries on.

import { get, post } from "./api.js";
import { button, complain, count, fill, h, pause } from "./dom.js";

export const TYPES = ["synonym", "broader", "narrower", "related"];
export const READINGS = {
  synonym: "is a synonym of",
  expansion: "is one meaning of",
  broader: "is broader than",
  narrower: "is narrower than",
  related: "is related to",
};
const LARGEST_BATCH = 100;
const OUTAGES = [undefined, 502, 503, 504];
const RETRY = 1500; // milliseconds

const indicator = document.querySelector("#saving");
let last = Promise.resolve();
let [waiting, isOffline] = [0, false];
let gathering = null; // the decisions that wait behind a save, and will go as one
let seen; // the latest step of the log when the page in view was made

export const lookAt = (about) => (seen = about.step);

export const authorField = () => h("label", { class: "author quiet" }, "Deciding as ",
  h("input", {
    value: localStorage.getItem("author"), placeholder: "the server's user", maxlength: 100, autocomplete: "name",
    oninput: ({ target }) => localStorage.setItem("author", target.value),
    onkeydown: ({ key, target }) => key === "Enter" && target.blur(),
  }));

function note(change = 0) {
  waiting += change;
  const decisions = count(waiting, "decision");
  if (isOffline) indicator.textContent = `The server does not answer. Keep this page open, to save ${decisions}.`;
  else indicator.textContent = waiting ? `Saving ${decisions}…` : "";
}

/** A verdict's token makes it safe to send again, even if only the answer was lost. */
async function send(path, body) {
  for (;;) {
    const error = await post(path, body, { author: localStorage.getItem("author") }).then(() => null, (error) => error);
    isOffline = Boolean(error) && OUTAGES.includes(error.status);
    note();
    if (!isOffline) return error;
    await pause(RETRY);
  }
}

/** Returns the verdict's `token`, and its `refusal`: a promise of an error, or of null if it is saved. */
export function decide(verdict) {
  const token = crypto.getRandomValues(new Uint32Array(4)).join("-");
  if (!gathering || gathering.verdicts.length === LARGEST_BATCH) gathering = { verdicts: [] };
  const [batch, whole] = [gathering, { seen, token, ...verdict }];
  batch.verdicts.push(whole);
  note(+1);
  last = last.then(async () => {
    if (gathering === batch) gathering = null;
    // If the batch is refused, each goes by itself, so that only those at fault are lost.
    batch.isSaved ??= batch.verdicts.length > 1 && !(await send("decisions/batch", batch.verdicts));
    const error = batch.isSaved ? null : await send("decisions", whole);
    const { term, related } = verdict;
    if (error) error.notice = complain(`${related ? `${term} – ${related}` : term}: ${error.message}`);
    note(-1);
    if (!waiting) watchExports();
    return error;
  });
  return { token, refusal: last };
}

/** Bring back what was there before one of this window's own verdicts. */
export const takeBack = ({ term, related }, token) => decide({ action: "revert", term, related, replaces: [token] });

const receipt = document.querySelector("#done");

/** Decide, then offer to undo it: a rejected relation leaves no row on the page to do that from. */
export async function decideUndoably(verdict, summary, refresh) {
  fill(receipt);
  const { token, refusal } = decide(verdict);
  const error = await refusal;
  const undo = async () => {
    fill(receipt);
    await takeBack(verdict, token).refusal;
    refresh();
  };
  if (!error) fill(receipt, h("span", {}, summary), button("Undo", undo, { class: "plain" }));
  if (!error || error.step) refresh(); // to show what the other editor has done
  return error;
}

addEventListener("hashchange", () => fill(receipt));

let watching, reported;

/** The server writes the exports after it has answered. Their failure undoes no decision. */
function watchExports() {
  clearTimeout(watching);
  watching = setTimeout(async () => {
    const { undelivered, delivery_problem: problem } = await get("status").catch(() => ({}));
    if (problem && problem !== reported) complain((reported = problem));
    else if (!problem && undelivered?.length) watchExports();
  }, RETRY);
}

/** Resolves when all that has been decided so far is published or refused, or cannot be for now. */
export async function settled() {
  while (waiting && !isOffline) await Promise.race([last, pause(RETRY)]);
}

addEventListener("beforeunload", (event) => {
  if (waiting) event.preventDefault();
});
