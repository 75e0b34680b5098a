// The builds page: history, timings, changes and downloads.

import { download, get } from "./api.js";
import { bar, button, card, chips, complain, count, fold, h, later, moment, number, prose, quiet, termLink } from "./dom.js";

const DOWNLOADS = {
  skos: ["SKOS", "Turtle, for vocabulary tools"],
  solr: ["Search synonyms", "For Solr, Elasticsearch and OpenSearch"],
  csv: ["Relations", "CSV, with types and scores"],
  terms: ["Terms", "CSV, a row for each term"],
  jsonl: ["JSON Lines", "For programs"],
  decisions: ["Decisions", "CSV, to keep or to import elsewhere"],
};

const SLOWEST = 8;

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

function changes(diff) {
  const parts = Object.entries(diff.totals).filter(([, total]) => total).map(([name, total]) => {
    const [subject] = name.split("_"), shown = diff[name];
    const title = `${name.replace("_", " ")}: ${number(total)}`;
    const list = () => h("div", {},
      typeof shown[0] === "string" ? chips(shown) : h("ul", { class: "changes" }, shown.map(CHANGES[subject])),
      total > shown.length && quiet(`And ${number(total - shown.length)} more.`));
    return subject === "relations" ? fold(title, list) : [h("h3", {}, title), list()];
  });
  return parts.length ? parts : quiet("The same terms and relations.");
}

function buildCard(build, earlier) {
  const { id, terms, relations, churn, started_at: start, finished_at: end } = build;
  const before = terms !== null && earlier.find((each) => each.terms !== null);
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
      later(get("diff", { old: before.id, new: id, limit: 30 }), changes, "Comparing…")));
}

function downloadRow([format, [name, use]]) {
  const start = button("Download", async () => {
    Object.assign(start, { disabled: true, textContent: "Writing…" });
    await download(`export/${format}`).catch((error) => complain(error.message));
    Object.assign(start, { disabled: false, textContent: "Download" });
  }, { "aria-label": `Download ${name}` });
  return h("li", {}, h("div", {}, name, quiet(use)), start);
}

export async function buildsPage() {
  const builds = await get("builds");
  return [
    h("header", {}, h("h1", {}, "Builds")),
    h("div", { class: "columns history" },
      h("div", { class: "stack" }, builds.map((build, at) => buildCard(build, builds.slice(at + 1)))),
      card("Downloads", h("ul", { class: "downloads" }, Object.entries(DOWNLOADS).map(downloadRow)))),
  ];
}
