// The first page: what is published, and ways into it.

import { get } from "./api.js";
import { bar, card, chips, fill, fold, h, later, moment, number, quiet, subjectLink, termLink } from "./dom.js";

const SHOWN = 12;

const figure = (label, value) => h("div", {}, h("dt", {}, label), h("dd", {}, number(value)));

function expansion() {
  const query = h("input", { required: true, placeholder: "A search query", "aria-label": "Query" });
  const result = h("div", { class: "expanded", "aria-live": "polite" });
  const weighted = ({ term, weight }) => h("li", { class: "relation" }, termLink(term), bar(weight));
  const listed = (terms) => [
    h("ul", {}, terms.slice(0, SHOWN).map(weighted)),
    terms.length > SHOWN && fold(`${terms.length - SHOWN} more`, () => h("ul", {}, terms.slice(SHOWN).map(weighted))),
  ];
  const onsubmit = (event) => {
    event.preventDefault();
    fill(result, later(get("expand", { q: query.value }), listed));
  };
  return card("Expand a query",
    quiet("See which terms a search engine should add, and at what weight."),
    h("form", { class: "actions", onsubmit }, query, h("button", {}, "Expand")), result);
}

function subjects() {
  const item = ({ name, concepts, terms }) => h("li", {},
    h("strong", {}, subjectLink(name)), " ", h("small", { class: "quiet" }, number(concepts)), quiet(terms.join(", ")));
  return later(get("subjects"), (found) => found.length && card("Subjects", h("ul", { class: "overview" }, found.map(item))));
}

export const homePage = (about) => [
  h("header", {},
    h("h1", {}, about.title),
    about.published && quiet(`Build ${about.published}, last changed ${moment(about.changed_at)}`)),
  h("dl", { class: "figures" },
    figure("Terms", about.terms), figure("Relations", about.relations), figure("Decisions", about.decisions)),
  subjects(),
  h("div", { class: "columns" },
    card("Commonest terms",
      later(get("suggest", { q: "", limit: 40 }), (found) => chips(found.map(({ term }) => term)))),
    expansion()),
];
