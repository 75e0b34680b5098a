// Elements are made here and nowhere else. A string only ever becomes a text node.

function dressed(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, children);
}

/** Replace an element's children. Lists are flattened, and what is false or empty is left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const h = (tag, attributes = {}, ...children) =>
  dressed(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) =>
  dressed(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const number = (value) => value.toLocaleString("en");
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const moment = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** The `concept` tells which is meant, if several have the label. */
export const termAddress = (term, concept) =>
  `#/term/${encodeURIComponent(term)}${concept ? `?concept=${encodeURIComponent(concept)}` : ""}`;
export const termLink = (term, concept) => h("a", { href: termAddress(term, concept), dir: "auto" }, term);
export const subjectAddress = (name) => `#/subject/${encodeURIComponent(name)}`;
export const subjectLink = (name) => h("a", { href: subjectAddress(name), dir: "auto" }, name);
export const chips = (terms) =>
  h("ul", { class: "chips" }, terms.map((term) => h("li", {}, termLink(term))));
/** The second half of a double click would act on whatever the first has brought into view. */
export const button = (label, act, attributes) =>
  h("button", { type: "button", onclick: (event) => event.detail < 2 && act(), ...attributes }, label);
export const quiet = (...text) => h("p", { class: "quiet" }, text);
export const card = (title, ...content) =>
  h("section", { class: "card" }, h("h2", {}, title), content);

/** Its content is made when it is first opened. */
export function fold(title, content) {
  const details = h("details", {}, h("summary", {}, title));
  details.addEventListener("toggle", () => details.append(content()), { once: true });
  return details;
}

/** The server's messages set commands and settings between backticks. */
export const prose = (message) =>
  message.split("`").map((piece, at) => (at % 2 ? h("samp", {}, piece) : piece));

export function bar(share, text = share.toFixed(2)) {
  const level = h("span", { class: "bar", "aria-hidden": "true" });
  level.style.setProperty("--share", `${100 * Math.min(1, Math.max(0, share))}%`);
  return h("span", { class: "score" }, level, text);
}

/** A place that says it is waiting, and then shows what `render` makes of the answer. */
export function later(answer, render, waiting = "Loading…") {
  const place = h("div", { "aria-busy": "true" }, quiet(waiting));
  answer
    .then(render)
    .catch((error) => h("p", { class: "problem" }, prose(error.message)))
    .then((content) => fill(place, content).removeAttribute("aria-busy"));
  return place;
}

/** Act now and then while an element is in view, until the signal ends that. */
export function whileShown(element, milliseconds, act, signal) {
  const timer = setInterval(() => element.isConnected && !document.hidden && act(), milliseconds);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** Show a failure until it is dismissed. */
export function complain(message) {
  const notice = h("p", {}, h("span", {}, prose(message)), button("Dismiss", () => notice.remove()));
  document.querySelector("#problems").append(notice);
  return notice;
}

/** Whether a key press is meant as one of the page's own shortcuts. */
export const isShortcut = (event) =>
  !(event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select, textarea"));
