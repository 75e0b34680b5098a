// The hierarchy as nested lists. A branch is fetched when it is first opened.

import { get } from "./api.js";
import { button, count, fill, h, number, quiet, subjectLink, termLink } from "./dom.js";

const PAGE = 30;
const LONGEST_PAGE = 960;

/** A list item that opens on the level that `below` makes. `size` is 0 for a leaf, null if unknown. */
export function branch(link, size, label, below) {
  const toggle = button("", () => open(toggle.ariaExpanded !== "true"), {
    class: "twisty", "aria-expanded": "false", "aria-label": label,
  });
  const figure = size > 0 && h("small", { class: "quiet" }, number(size));
  const item = h("li", {}, h("div", { class: "branch" }, size !== 0 && toggle, link, figure));
  let level;
  const open = (isOpen) => {
    level ??= below();
    item.append(level.element);
    level.element.hidden = !isOpen;
    toggle.ariaExpanded = isOpen;
    return level;
  };
  return { item, link, open };
}

/** The concepts `under` one, or the top ones: of a `subject` if one is given, else of the whole. */
export class Level {
  constructor({ subject, under, childless, page = PAGE }) {
    Object.assign(this, { subject, under, childless, page, fetched: 0, lastSubject: subject });
    Object.assign(this, { branches: new Map(), early: new Set(), list: h("ul") });
    this.more = button("Show more", () => this.fetch(), { class: "plain", hidden: true });
    this.problem = h("div", { class: "problem" });
    this.element = h("div", {}, this.list, this.problem, this.more);
    this.ready = this.fetch();
  }

  /** Each page is twice as long as the last, so that the end of any list is a few clicks away. */
  async fetch() {
    const { subject, under, childless, page } = this;
    const range = { limit: page + 1, offset: this.fetched };
    const hadFocus = document.activeElement === this.more;
    this.more.hidden = true;
    fill(this.problem);
    try {
      const found = await (subject
        ? get("members", { subject, under, ...range })
        : get("tree", { term: under, childless, ...range }));
      const rows = found.slice(0, page).filter(({ concept }) => !this.early.delete(concept));
      const items = rows.map((row) => this.append(row));
      if (hadFocus) items[0]?.link.focus({ preventScroll: true });
      this.fetched += page;
      this.page = Math.min(2 * page, LONGEST_PAGE);
      this.more.hidden = found.length <= page;
    } catch (error) {
      fill(this.problem, error.message, button("Try again", () => this.fetch(), { class: "plain" }));
    }
  }

  /** A general concept has children in many subjects, each of which gets a heading. */
  append(row) {
    if (row.subject !== this.lastSubject) {
      this.list.append(h("li", { class: "elsewhere" }, "In ", subjectLink(row.subject)));
    }
    this.lastSubject = row.subject;
    const added = this.add(row);
    this.list.append(added.item);
    return added;
  }

  add({ term, narrower, subject, concept }) {
    const below = () => new Level({ subject, under: concept });
    const added = branch(termLink(term, concept), narrower, `Narrower than ${term}`, below);
    if (!this.branches.has(concept)) this.branches.set(concept, added);
    return added;
  }

  /** Open a way of terms with their concepts, even through pages not yet fetched, and return the last link. */
  async reveal([{ term, concept }, ...rest], narrower, skipped = 0) {
    await this.ready;
    if (!this.branches.has(concept)) {
      const { item } = this.add({ term, concept, narrower: rest.length ? null : narrower, subject: this.subject });
      if (skipped) item.prepend(quiet(`${count(skipped, "level")} down:`));
      this.list.prepend(item);
      this.early.add(concept);
    }
    const { link, open } = this.branches.get(concept);
    if (rest.length) return open(true).reveal(rest, narrower);
    if (narrower) open(true);
    return link;
  }
}
