// The panel beside a page: the subjects, after a kept vocabulary's own hierarchy.

import { get } from "./api.js";
import { button, fill, h, subjectLink } from "./dom.js";
import { branch, Level } from "./levels.js";

const DEEPEST = 40; // levels shown above an entry: each costs a request, and thousands crash a browser

const panel = document.querySelector("#hierarchy");
let planted, version, latest;

/** Resolves to each subject's branch by its name, the top concepts if they are shown, and all of it. */
async function plant(keepsVocabulary) {
  const found = await get("subjects");
  const subjects = new Map(found.map(({ name, concepts }) =>
    [name, branch(subjectLink(name), concepts, `Concepts of ${name}`, () => new Level({ subject: name }))]));
  // Without subjects, nothing else would lead to a concept that has no links.
  const top = (keepsVocabulary || !found.length) && new Level({ childless: !found.length });
  await top.ready;
  const content = [
    (top.branches?.size || top.problem?.hasChildNodes()) && [h("h2", {}, "Hierarchy"), top.element],
    found.length && [h("h2", {}, "Subjects"), h("ul", { class: "subjects" }, [...subjects.values()].map(({ item }) => item))],
  ];
  return { subjects, top, content };
}

function reveal({ subjects, top }, entry) {
  const narrower = entry.relations.filter(({ type }) => type === "narrower").length;
  const isInHierarchy = top && (!subjects.size || (entry.status === "imported" && (entry.path.length || narrower)));
  const [level, name] = isInHierarchy ? [top, "path"] : [subjects.get(entry.subject)?.open(true), "subject_path"];
  const path = entry[name].map((term, at) => ({ term, concept: entry[`${name}_concepts`][at] }));
  const skipped = Math.max(0, path.length - DEEPEST);
  return level?.reveal([...path.slice(skipped), { term: entry.preferred, concept: entry.concept }], narrower, skipped);
}

/** Show the tree as of the last change to the thesaurus, at an entry or a subject if one is given. */
export async function showTree(about, entry, subject) {
  const turn = (latest = {});
  if (version !== about.changed_at) [planted, version] = [plant(about.keeps_vocabulary), about.changed_at];
  const tree = await planted.catch((error) => {
    version = null;
    fill(panel, h("p", { class: "problem" }, error.message), button("Try again", () => showTree(about, entry, subject)));
  });
  if (!tree || turn !== latest) return;
  if (tree.content) fill(panel, tree.content);
  tree.content = null;
  panel.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const link = entry ? await reveal(tree, entry) : tree.subjects.get(subject?.name)?.link;
  if (!link || turn !== latest) return;
  link.setAttribute("aria-current", "true");
  const place = link.getBoundingClientRect().top - panel.getBoundingClientRect().top;
  if (place < 0 || place > 0.7 * panel.clientHeight) panel.scrollTop += place - 160;
}
