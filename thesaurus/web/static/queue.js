// A review queue's state. A verdict counts at once, and is taken back if the server refuses it.

import { get } from "./api.js";
import { decide, takeBack } from "./decisions.js";

const [BATCH, LOW, MOST] = [50, 15, 1000];

const subject = ({ term, related }) => JSON.stringify([term, related ?? null].sort());

/** This window's verdict on an item, unless it was refused or undone. */
export const verdictOn = (item) => item.moves.findLast(({ isRefused, isUndone }) => !isRefused && !isUndone)?.verdict;

export class Queue {
  items = []; // each gains this window's `moves`, and any decision that someone else has `settled` it by
  place = 0;
  #moves = [];
  #fetching;
  #caughtUp;

  /** `seen` is the latest step of the log before any item was fetched. */
  constructor(seen, path, parameters) {
    Object.assign(this, { seen, path, parameters, onchange() {} });
    this.#caughtUp = seen;
  }

  get current() {
    return this.items[this.place];
  }

  /** Add what is not here yet. Skipped and unsaved items are still in the server's answer. */
  refill() {
    const open = this.items.filter(({ moves, settled }) => !settled && !moves.at(-1)?.isSaved);
    this.#fetching ??= get(this.path, { ...this.parameters, limit: Math.min(MOST, BATCH + open.length) })
      .then((found) => {
        const known = new Set(this.items.map(subject));
        const before = this.items.length;
        for (const item of found) if (known.size < known.add(subject(item)).size) this.items.push({ ...item, moves: [] });
        this.isExhausted = this.items.length === before;
        this.onchange();
      })
      .finally(() => (this.#fetching = null));
    return this.#fetching;
  }

  /** Mark what others have settled. The item in view stays, or a key would hit one that is unseen. */
  async catchUp() {
    const steps = await get("history", { after: this.#caughtUp, limit: MOST }).catch(() => []);
    const others = this.items.filter(({ moves }) => moves.every(({ isRefused }) => isRefused));
    const isOn = (item) => (decision) => (item.related
      ? subject(decision) === subject(item)
      : decision.term === item.term && !["define", "reject"].includes(decision.action));
    for (const { id, added, removed } of steps.reverse().filter(({ id }) => id > this.#caughtUp)) {
      for (const item of others) item.settled = added.find(isOn(item)) ?? (removed.some(isOn(item)) ? null : item.settled);
      this.#caughtUp = id;
    }
    if (steps.length) this.onchange();
  }

  go(place) {
    this.place = Math.max(0, Math.min(place, this.items.length));
    // If this fails, the next step tries again.
    if (!this.isExhausted && this.items.length - this.place < LOW) this.refill().catch(() => {});
    this.onchange();
  }

  next() {
    let place = this.place + 1;
    while (this.items[place]?.settled) place += 1;
    this.go(place);
  }

  /** A new concept is decided on together with one of its `parent`s. */
  decide(action, type, parent) {
    const item = this.current;
    const { related, related_concept } = parent ?? item;
    const verdict = { action, term: item.concept ?? item.term, related: related_concept ?? related, type };
    const replaces = item.moves.map(({ token }) => token);
    const { token, refusal } = decide({ ...verdict, replaces, seen: item.seen ?? this.seen });
    const move = { item, verdict, token };
    item.moves.push(move);
    this.#moves.push(move);
    refusal.then((error) => {
      Object.assign(move, { isSaved: !error, isRefused: Boolean(error) });
      if (error?.step) item.seen = error.step; // having been told, the editor may overrule it
      this.onchange();
      if (error) this.catchUp();
    });
    this.next();
  }

  /** Take back this window's latest verdict, and go to its item. A refused one has nothing to undo. */
  undo() {
    const move = this.#moves.pop();
    if (!move) return;
    move.isUndone = true;
    if (!move.isRefused) {
      takeBack(move.verdict, move.token).refusal.then((error) => {
        Object.assign(move, { isSaved: Boolean(error), isUndone: !error });
        this.onchange();
      });
    }
    this.go(this.items.indexOf(move.item));
  }
}
