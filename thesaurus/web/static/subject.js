// A subject's page: its members, and the form that renames it.

import { get, post } from "./api.js";
import { button, card, complain, count, fold, h, prose, quiet, subjectAddress } from "./dom.js";
import { Level } from "./levels.js";

const PAGE = 120;
const ORIGINS = { build: "Named by the build", seed: "Named in thesaurus.toml", editor: "Named by an editor" };

export async function findSubject(typed) {
  const found = (await get("subjects")).find(({ name, uri }) => typed === name || typed === uri);
  if (!found) throw new Error(`There is no subject '${typed}'. It may have been renamed.`);
  return found;
}

function renaming({ name, uri, origin }, refresh) {
  if (origin === "seed") return quiet(prose("To rename it, change `[subjects.seeds]` and build."));
  const field = h("input", { required: true, maxlength: 120, value: name, "aria-label": "Name" });
  const rename = async (name) => {
    const renamed = await post("subjects/rename", { subject: uri, name }).catch((error) => void complain(error.message));
    if (!renamed) return;
    history.replaceState(history.state, "", subjectAddress((await renamed.json()).name));
    refresh();
  };
  const onsubmit = (event) => {
    event.preventDefault();
    rename(field.value);
  };
  return [
    quiet("A subject that you name keeps its name and its members through every rebuild."),
    h("form", { class: "actions", onsubmit }, field, h("button", {}, "Rename"),
      origin === "editor" && button("Withdraw the name", () => rename(""))),
  ];
}

export const subjectPage = (subject, about, refresh) => [
  h("header", {},
    h("h1", { lang: about.language, dir: "auto" }, subject.name),
    quiet(`${count(subject.concepts, "concept")} · ${ORIGINS[subject.origin]} · `, h("code", {}, subject.uri)),
    !about.read_only && fold("Rename this subject", () => h("div", {}, renaming(subject, refresh)))),
  card("Top concepts", h("div", { class: "members" }, new Level({ subject: subject.name, page: PAGE }).element)),
];
