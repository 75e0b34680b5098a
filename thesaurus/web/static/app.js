// Shows the page that the address names: #/, #/subject/NAME, #/term/TERM, #/review/TAB or #/builds.

import { get, hasToken, rememberToken } from "./api.js";
import { buildsPage } from "./builds.js";
import { lookAt, settled } from "./decisions.js";
import { chips, fill, h, prose, quiet, termAddress } from "./dom.js";
import { entryPage } from "./entry.js";
import { homePage } from "./home.js";
import { reviewPage } from "./review.js";
import { startSearch } from "./search.js";
import { findSubject, subjectPage } from "./subject.js";
import { showTree } from "./tree.js";

const REMEMBERED = 12; // pages, which Back and Forward show as they were left

const main = document.querySelector("main");
const visited = new Map(); // by their places in the browser's history
let [latest, inView] = [];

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
  await settled();
  const [name, concept] = argument.split("?concept=").map(decodeURIComponent);
  const about = await get("status"); // first, since a decision counts as made in view of its `step`
  if (page === "review") return { about, content: await reviewPage(name, about, refresh, signal) };
  if (page === "builds") return { about, content: await buildsPage(signal) };
  if (page === "subject") {
    const subject = await findSubject(name);
    return { about, subject, content: subjectPage(subject, about, refresh) };
  }
  const entry = page === "term" ? await get("entry", { term: name, concept }) : null;
  return { about, entry, content: entry ? entryPage(entry, about, refresh) : homePage(about) };
}

/** A queue keeps up with changes by itself. Any other page must still be true. */
async function isCurrent({ about, isQueue }) {
  return isQueue || (about && about.changed_at === (await get("status").catch(() => about)).changed_at);
}

async function show(mayBeKept) {
  const turn = (latest = {});
  if (!history.state) history.replaceState({ place: Math.random() }, "");
  const [{ place }, [, name, ...rest]] = [history.state, location.hash.split("/")];
  main.ariaBusy = true;
  let page = visited.get(place);
  if (!(mayBeKept && page && (await isCurrent(page)))) {
    const life = new AbortController();
    const loaded = await load(name, rest.join("/"), life.signal).catch((error) => ({ content: problemPage(error) }));
    page = { ...loaded, life, scroll: page?.scroll };
  }
  if (turn !== latest) return false;
  fill(main, page.content).ariaBusy = false;
  remember(place, Object.assign(page, { content: [...main.childNodes], isQueue: Boolean(main.querySelector(".desk")) }));
  frame(page, ["review", "builds"].includes(name) ? name : "browse");
  return true;
}

function remember(place, page) {
  const forget = (key) => {
    if (visited.get(key) !== page) visited.get(key)?.life.abort();
    visited.delete(key);
  };
  forget(place);
  visited.set(place, (inView = page));
  if (visited.size > REMEMBERED) forget(visited.keys().next().value);
}

/** Bring all that is around a page into line with it. */
function frame({ about, entry, subject }, section) {
  const title = document.querySelector("#title");
  if (about) title.textContent = about.title;
  if (about) lookAt(about);
  if (entry && !entry.namesakes.length && location.hash.includes("?concept=")) {
    history.replaceState(history.state, "", termAddress(entry.term));
  }
  document.title = [...new Set([main.querySelector("h1").textContent, title.textContent])].join(" · ");
  for (const link of document.querySelectorAll("[data-page]")) {
    link.ariaCurrent = link.dataset.page === section ? "page" : null;
  }
  const hasTree = about && section === "browse";
  document.querySelector("#hierarchy").hidden = !hasTree;
  if (hasTree) showTree(about, entry, subject);
}

/** After a decision. The editor may have gone on to a queue, which must keep its place. */
function refresh() {
  if (!inView?.isQueue) show();
}

history.scrollRestoration = "manual";
addEventListener("hashchange", async () => {
  if (inView) inView.scroll = scrollY;
  if (!(await show(true))) return;
  scrollTo(0, inView.scroll ?? 0);
  if (!document.activeElement.closest("#hierarchy, [role=search]")) main.focus({ preventScroll: true });
});
document.querySelector("#skip").addEventListener("click", () => main.focus());
startSearch();
show();
