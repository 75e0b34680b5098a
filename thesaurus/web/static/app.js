// Shows the page that the address names: #/, #/subject/NAME, #/term/TERM, #/review/TAB or #/builds.

import { get, hasToken, rememberToken } from "./api.js";
import { buildsPage } from "./builds.js";
import { chips, fill, h, prose, quiet } from "./dom.js";
import { entryPage } from "./entry.js";
import { homePage } from "./home.js";
import { reviewPage } from "./review.js";
import { startSearch } from "./search.js";
import { findSubject, subjectPage } from "./subject.js";
import { showTree } from "./tree.js";

const main = document.querySelector("main");
let visit;

function signInPage() {
  const token = h("input", {
    type: "password", required: true, pattern: " *[!-~]+ *", "aria-label": "Token", placeholder: "Token",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    rememberToken(token.value.trim());
    show();
  };
  return h("form", { class: "card narrow", onsubmit },
    h("h1", {}, "Sign in"),
    quiet("Enter the THESAURUS_TOKEN that this server was started with."),
    hasToken() && h("p", { class: "problem", role: "alert" }, "That token is not the right one."),
    h("div", { class: "actions" }, token, h("button", { class: "primary" }, "Sign in")));
}

const problemPage = ({ status, message, nearest }) => status === 401
  ? signInPage()
  : h("header", {}, h("h1", {}, status === 404 ? "No such term" : "This page cannot be shown"),
    h("p", {}, prose(message)), nearest && chips(nearest));

async function load(page, argument, signal) {
  const [about, entry, subject] = await Promise.all([
    get("status"),
    page === "term" ? get("entry", { term: decodeURIComponent(argument) }) : null,
    page === "subject" ? findSubject(decodeURIComponent(argument)) : null,
  ]);
  if (subject) return { about, subject, content: subjectPage(subject, about, refresh) };
  if (page === "review") return { about, content: await reviewPage(argument, about, refresh, signal) };
  if (page === "builds") return { about, content: await buildsPage() };
  return { about, entry, content: entry ? entryPage(entry, about, refresh) : homePage(about) };
}

async function show() {
  visit?.abort();
  const { signal } = (visit = new AbortController());
  const [, page, ...rest] = location.hash.split("/");
  const section = ["review", "builds"].includes(page) ? page : "browse";
  main.ariaBusy = true;
  const { about, entry, subject, content } = await load(page, rest.join("/"), signal)
    .catch((error) => ({ content: problemPage(error) }));
  if (signal.aborted) return false;
  fill(main, content).ariaBusy = false;
  const title = document.querySelector("#title");
  if (about) title.textContent = about.title;
  document.title = [...new Set([main.querySelector("h1").textContent, title.textContent])].join(" · ");
  for (const link of document.querySelectorAll("[data-page]")) {
    link.ariaCurrent = link.dataset.page === section ? "page" : null;
  }
  const hasTree = about && section === "browse";
  document.querySelector("#hierarchy").hidden = !hasTree;
  if (hasTree) showTree(about, entry, subject);
  return true;
}

/** After a decision. The editor may have gone on to a queue, which must keep its place. */
function refresh() {
  if (!main.querySelector(".desk")) show();
}

addEventListener("hashchange", async () => {
  if (!(await show())) return;
  scrollTo(0, 0);
  if (!document.activeElement.closest("#hierarchy, [role=search]")) main.focus({ preventScroll: true });
});
document.querySelector("#skip").addEventListener("click", () => main.focus());
startSearch();
show();
