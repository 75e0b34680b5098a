// The log of what editors have done.

import { get } from "./api.js";
import { button, h, later, moment, quiet } from "./dom.js";

const PAGE = 100;

const entry = ({ author, summary, note, made_at: time }) =>
  h("li", {}, h("span", {}, h("b", {}, author ?? "Someone"), ` ${summary}`, note && quiet(note)),
    h("small", { class: "quiet" }, moment(time)));

/** All the steps, or those about a term's concept, newest first. */
export const stepsAbout = (term, before) => later(get("history", { term, before, limit: PAGE + 1 }), (steps) => {
  const more = steps.length > PAGE && button("Show older", () => more.replaceWith(stepsAbout(term, steps[PAGE - 1].id)));
  return steps.length ? [h("ul", { class: "decisions" }, steps.slice(0, PAGE).map(entry)), more] : quiet("Nothing has been decided yet.");
});
