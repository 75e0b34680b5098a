// The hierarchy as nested lists. A branch is fetched when it is first opened.

import { get } from "./api.js";
import { button, complain, count, fill, h, number, quiet, termLink } from "./dom.js";

const PAGE = 30;
const DEEPEST = 40; // levels shown above an entry: each costs a request, and thousands crash a browser

/** The concepts below one term, or the top ones. */
class Level {
  constructor(parent) {
    Object.assign(this, { parent, branches: new Map(), fetched: 0, list: h("ul") });
    this.more = button("Show more", () => this.fetch(), { class: "plain", hidden: true });
    this.element = h("div", {}, this.list, this.more);
    this.ready = this.fetch();
  }

  async fetch() {
    this.more.hidden = true;
    try {
      const found = await get("tree", { term: this.parent, limit: PAGE + 1, offset: this.fetched });
      for (const { term, narrower } of found.slice(0, PAGE)) {
        if (!this.branches.has(term)) this.list.append(this.add(term, narrower));
      }
      this.fetched += PAGE;
      this.more.hidden = found.length <= PAGE;
    } catch (error) {
      complain(error.message);
    }
  }

  add(term, narrower) {
    const link = termLink(term);
    const toggle = button("", () => open(toggle.ariaExpanded !== "true"), {
      class: "twisty", "aria-expanded": "false", "aria-label": `Narrower than ${term}`,
    });
    const size = narrower > 0 && h("small", { class: "quiet" }, number(narrower));
    const item = h("li", {}, h("div", { class: "branch" }, narrower !== 0 && toggle, link, size));
    let below;
    const open = (isOpen) => {
      below ??= new Level(term);
      item.append(below.element);
      below.element.hidden = !isOpen;
      toggle.ariaExpanded = isOpen;
      return below;
    };
    this.branches.set(term, { link, open });
    return item;
  }

  /** Open the way down to a term, even through pages not yet fetched, and return its link. */
  async reveal([term, ...rest], narrower, skipped = 0) {
    await this.ready;
    if (!this.branches.has(term)) {
      const item = this.add(term, rest.length ? null : narrower);
      if (skipped) item.prepend(quiet(`${count(skipped, "level")} down:`));
      this.list.prepend(item);
    }
    const { link, open } = this.branches.get(term);
    if (rest.length) return open(true).reveal(rest, narrower);
    if (narrower) open(true);
    return link;
  }
}

const panel = document.querySelector("#hierarchy");
let top, version, latest;

/** Show the tree as of the last change to the thesaurus, open at an entry if one is given. */
export async function showTree(changedAt, entry) {
  const turn = (latest = {});
  if (version !== changedAt) {
    [top, version] = [new Level(), changedAt];
    const none = quiet("No concept has a broader one yet.");
    fill(panel, h("h2", {}, "Hierarchy"), top.element);
    top.ready.then(() => top.branches.size || panel.append(none));
  }
  panel.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const narrower = entry?.relations.filter(({ type }) => type === "narrower").length;
  if (!entry?.path.length && !narrower) return;
  const skipped = Math.max(0, entry.path.length - DEEPEST);
  const link = await top.reveal([...entry.path.slice(skipped), entry.preferred], narrower, skipped);
  if (turn !== latest) return;
  link.setAttribute("aria-current", "true");
  const place = link.getBoundingClientRect().top - panel.getBoundingClientRect().top;
  if (place < 0 || place > 0.7 * panel.clientHeight) panel.scrollTop += place - 160;
}
