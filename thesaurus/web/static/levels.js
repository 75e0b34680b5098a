// The hierarchy as nested lists. A branch is fetched when it is first opened.

import { get } from "./api.js";
import { button, complain, count, h, number, quiet, subjectLink, termLink } from "./dom.js";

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
    this.element = h("div", {}, this.list, this.more);
    this.ready = this.fetch();
  }

  /** Each page is twice as long as the last, so that the end of any list is a few clicks away. */
  async fetch() {
    const { subject, under, childless, page } = this;
    const range = { limit: page + 1, offset: this.fetched };
    const hadFocus = document.activeElement === this.more;
    this.more.hidden = true;
    try {
      const found = await (subject
        ? get("members", { subject, under, ...range })
        : get("tree", { term: under, childless, ...range }));
      const rows = found.slice(0, page).filter(({ term }) => !this.early.delete(term));
      const items = rows.map((row) => this.append(row));
      if (hadFocus) items[0]?.link.focus({ preventScroll: true });
      this.fetched += page;
      this.page = Math.min(2 * page, LONGEST_PAGE);
      this.more.hidden = found.length <= page;
    } catch (error) {
      this.more.hidden = false;
      complain(error.message);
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
    const below = () => new Level({ subject, under: concept ?? term });
    const added = branch(termLink(term), narrower, `Narrower than ${term}`, below);
    if (!this.branches.has(term)) this.branches.set(term, added);
    return added;
  }

  /** Open the way down to a term, even through pages not yet fetched, and return its link. */
  async reveal([term, ...rest], narrower, skipped = 0) {
    await this.ready;
    if (!this.branches.has(term)) {
      const { item } = this.add({ term, narrower: rest.length ? null : narrower, subject: this.subject });
      if (skipped) item.prepend(quiet(`${count(skipped, "level")} down:`));
      this.list.prepend(item);
      this.early.add(term);
    }
    const { link, open } = this.branches.get(term);
    if (rest.length) return open(true).reveal(rest, narrower);
    if (narrower) open(true);
    return link;
  }
}
