// A term's neighbourhood. Neighbours stand on two arcs, a line each, so labels never overlap.
// It is drawn to the width that it is given, since scaling it would shrink the labels.

import { fill, svg, termAddress } from "./dom.js";

const [ROW, LETTER, GAP] = [36, 6.4, 11]; // in pixels
const DOWNWARD = ["broader", "synonym", "related", "narrower"];

/** A label on one line or two, cut short if they are not enough. */
function lines(label, room) {
  const cut = (text) => ([...text].length > room ? `${[...text].slice(0, room - 1).join("")}…` : text);
  const space = label.length > room ? label.lastIndexOf(" ", room) : -1;
  return space > 0 ? [label.slice(0, space), cut(label.slice(space + 1))] : [cut(label)];
}

function placed(neighbours, width) {
  const rows = Math.ceil(neighbours.length / 2);
  return neighbours.map((neighbour, at) => {
    const row = Math.floor(at / 2) - (rows - 1) / 2;
    const reach = (width / 4 - 28) * Math.sqrt(1 - (row / (rows / 2 + 0.1)) ** 2);
    const room = Math.floor((width / 2 - reach - GAP) / LETTER);
    return { ...neighbour, x: at % 2 ? reach : -reach, y: row * ROW, label: lines(neighbour.related, room) };
  });
}

const node = ({ related, related_concept, type, score, x, y, label }) =>
  svg("a", { href: termAddress(related, related_concept), class: type },
    svg("title", {}, `${related}: ${type}, ${score.toFixed(2)}`),
    svg("circle", { cx: x, cy: y, r: 5 }),
    label.map((line, at) => svg("text", {
      x: x + Math.sign(x) * GAP, y: y + 14 * at - 7 * (label.length - 1), "text-anchor": x < 0 ? "end" : "start",
    }, line)));

function drawing(nodes, links, top) {
  const byTerm = new Map(nodes.map((each) => [each.related, each]));
  const chords = links.map(({ term, related }) => {
    const [a, b] = [byTerm.get(term), byTerm.get(related)];
    const bend = a && b && `${(a.x + b.x) / 4} ${(a.y + b.y) / 4}`;
    return bend && svg("path", { d: `M${a.x} ${a.y}Q${bend} ${b.x} ${b.y}` });
  });
  const spokes = nodes.map(({ type, score, x, y }) =>
    svg("line", { class: type, x2: x, y2: y, "stroke-width": 0.5 + 2 * Math.max(0, score / top) }));
  return [chords, spokes, svg("circle", { class: "centre", r: 10 }), nodes.map(node)];
}

/** `top` is the score that gets the thickest line. */
export function graph(centre, links, top) {
  const own = links.filter(({ term }) => term === centre)
    .sort((a, b) => DOWNWARD.indexOf(a.type) - DOWNWARD.indexOf(b.type));
  const height = ROW * Math.ceil(own.length / 2) + 8;
  const origin = svg("svg", { x: "50%", y: "50%" });
  const picture = svg("svg", { class: "graph", height, role: "group", "aria-label": `Around ${centre}` }, origin);
  new ResizeObserver(() => fill(origin, drawing(placed(own, picture.clientWidth || 440), links, top))).observe(picture);
  return picture;
}
