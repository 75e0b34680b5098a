// A review queue's state. A verdict counts at once, and is taken back if the server refuses it.

import { get } from "./api.js";
import { decide, undo } from "./decisions.js";

const [BATCH, LOW, MOST] = [50, 15, 1000];

const subject = ({ term, related }) => JSON.stringify([term, related].sort());

export class Queue {
  items = []; // each gains a `verdict` when it is decided
  place = 0;
  #history = [];
  #fetching;

  constructor(path, parameters) {
    Object.assign(this, { path, parameters, onchange() {} });
  }

  get current() {
    return this.items[this.place];
  }

  /** Add what is not here yet. Skipped and unsaved items are still in the server's answer. */
  refill() {
    const limit = Math.min(MOST, BATCH + this.items.filter((item) => !item.saved).length);
    this.#fetching ??= get(this.path, { ...this.parameters, limit })
      .then((found) => {
        const seen = new Set(this.items.map(subject));
        const before = this.items.length;
        for (const item of found) if (seen.size < seen.add(subject(item)).size) this.items.push(item);
        this.isExhausted = this.items.length === before;
        this.onchange();
      })
      .finally(() => (this.#fetching = null));
    return this.#fetching;
  }

  go(place) {
    this.place = Math.max(0, Math.min(place, this.items.length));
    // If this fails, the next step tries again.
    if (!this.isExhausted && this.items.length - this.place < LOW) this.refill().catch(() => {});
    this.onchange();
  }

  /** A new concept is decided on together with one of its `parent`s. */
  decide(action, type, parent) {
    const item = this.current;
    const { related, related_concept } = parent ?? item;
    const verdict = (item.verdict = { action, term: item.concept ?? item.term, related: related_concept ?? related, type });
    // One decision replaces another, so the pair has one to withdraw if either was saved.
    const earlier = item.stands;
    const saved = decide(verdict);
    item.stands = saved.then((isSaved) => isSaved || earlier);
    saved.then((isSaved) => {
      if (isSaved) item.saved = verdict;
      if (item.verdict === verdict) item.verdict = item.saved;
      this.onchange();
    });
    this.#history.push(item);
    this.go(this.place + 1);
  }

  /** Withdraw the latest decision that stands, and go back to its item. */
  undo() {
    const item = this.#history.findLast(({ verdict }) => verdict);
    if (!item) return;
    const [stood, verdict] = [item.stands, item.verdict];
    item.verdict = undefined;
    item.stands = undo(verdict, stood ?? false).then((isUndone) => {
      if (isUndone) item.saved = undefined;
      item.verdict ??= item.saved;
      this.onchange();
      return !isUndone;
    });
    this.go(this.items.indexOf(item));
  }
}
