// The builds page: history, timings, changes and downloads.

import { download, get } from "./api.js";
import { bar, button, card, complain, count, fill, fold, h, later, moment, number, prose, quiet, termLink, whileShown } from "./dom.js";

const DOWNLOADS = {
  skos: ["SKOS", "Turtle, for vocabulary tools"],
  solr: ["Search synonyms", "For Solr, Elasticsearch and OpenSearch"],
  csv: ["Relations", "CSV, with types and scores"],
  terms: ["Terms", "CSV, a row for each term"],
  jsonl: ["JSON Lines", "For programs"],
  decisions: ["Decisions", "CSV, to keep or to import elsewhere"],
};

const [SLOWEST, FIRST, PAGE] = [8, 30, 1000];
const CHECK = 2000; // milliseconds

const duration = (seconds) =>
  seconds < 120 ? `${seconds.toFixed(1)} s` : `${(seconds / 60).toFixed(1)} min`;

function timings(build) {
  const steps = Object.entries(build.timings).sort((a, b) => b[1] - a[1]);
  const rest = steps.slice(SLOWEST).map(([, seconds]) => seconds);
  const shown = rest.length > 1
    ? [...steps.slice(0, SLOWEST), [count(rest.length, "quicker step"), rest.reduce((a, b) => a + b)]]
    : steps;
  const longest = Math.max(...shown.map(([, seconds]) => seconds)) || 1;
  return h("dl", { class: "measures" }, shown.map(([step, seconds]) =>
    h("div", {}, h("dt", {}, step), h("dd", {}, bar(seconds / longest, duration(seconds))))));
}

const pair = (word) => ([term, other]) => h("li", {}, termLink(term), ` ${word} `, termLink(other));
const CHANGES = {
  synonyms: pair("="),
  parents: pair("under"),
  definitions: ({ term, old, new: text }) => h("li", {}, termLink(term), `: ${text ?? old}`),
  terms: ([was, is]) => h("li", {}, `${was}, now `, termLink(is)),
  relations: ({ term, related, old_type: was, new_type: is }) =>
    h("li", {}, termLink(term), " – ", termLink(related), " ",
      h("small", { class: "quiet" }, [was, is].filter(Boolean).join(" → "))),
};

/** One of a diff's lists. Comparing takes seconds, so far more is fetched than is shown at first. */
function changeList(diff, name) {
  const known = diff[name], total = diff.totals[name], isLabels = typeof known[0] === "string";
  const item = isLabels ? (term) => h("li", {}, termLink(term)) : CHANGES[name.split("_")[0]];
  const list = h("ul", { class: isLabels ? "chips" : "changes" });
  async function extend() {
    const shown = list.children.length;
    more.disabled = true;
    try {
      if (shown === known.length) known.push(...(await get("diff", { old: diff.old, new: diff.new, limit: PAGE, offset: shown }))[name]);
      list.append(...known.slice(shown, 4 * shown + FIRST).map(item));
    } catch (error) {
      complain(error.message);
    }
    const left = total - list.children.length;
    Object.assign(more, { disabled: false, hidden: !left, textContent: `Show more of the other ${number(left)}` });
  }
  const more = button("", extend, { class: "plain" });
  extend();
  return h("div", {}, list, more);
}

function changes(diff) {
  const parts = Object.entries(diff.totals).filter(([, total]) => total).map(([name, total]) => {
    const [title, list] = [`${name.replace("_", " ")}: ${number(total)}`, () => changeList(diff, name)];
    return name.startsWith("relations") ? fold(title, list) : [h("h3", {}, title), list()];
  });
  return parts.length ? parts : quiet("The same terms and relations.");
}

function buildCard(build, earlier) {
  const { id, terms, relations, churn, started_at: start, finished_at: end } = build;
  // One that was held or rolled back is not what readers had.
  const before = terms !== null && earlier.find((each) => each.state === "finished");
  const state = build.published ? "published" : build.state;
  const facts = [
    moment(start),
    end && duration((new Date(end) - new Date(start)) / 1000),
    terms !== null && `${count(terms, "term")}, ${count(relations, "proposed relation")}`,
    churn !== null && `${Math.round(100 * churn)}% of earlier pairs gone`,
    ...Object.entries(build.gold).map(([name, figure]) => `${name} ${figure.toFixed(3)}`),
  ];
  return h("section", { class: "card build" },
    h("h2", {}, `Build ${id}`, h("span", { class: "badge", "data-state": state }, state)),
    quiet(facts.filter(Boolean).join(" · ")),
    build.message && h("p", { class: "message" }, prose(build.message)),
    Object.keys(build.timings).length && fold("Timings", () => timings(build)),
    before && fold(`Changes since build ${before.id}`, () =>
      later(get("diff", { old: before.id, new: id, limit: PAGE }), changes, "Comparing…")));
}

function downloadRow([format, [name, use]]) {
  const start = button("Download", async () => {
    Object.assign(start, { disabled: true, textContent: "Writing…" });
    await download(`export/${format}`).catch((error) => complain(error.message));
    Object.assign(start, { disabled: false, textContent: "Download" });
  }, { "aria-label": `Download ${name}` });
  return h("li", {}, h("div", {}, name, quiet(use)), start);
}

export async function buildsPage(signal) {
  const list = h("div", { class: "stack" });
  let shown;
  const update = async () => {
    const builds = await get("builds");
    const states = JSON.stringify(builds.map(({ id, state, published }) => [id, state, published]));
    if (states !== shown) fill(list, builds.map((build, at) => buildCard(build, builds.slice(at + 1))));
    shown = states;
  };
  await update();
  whileShown(list, CHECK, () => update().catch(() => {}), signal);
  return [
    h("header", {}, h("h1", {}, "Builds")),
    h("div", { class: "columns history" },
      list,
      card("Downloads", h("ul", { class: "downloads" }, Object.entries(DOWNLOADS).map(downloadRow)))),
  ];
}
