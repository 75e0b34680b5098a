// A term's neighbourhood. Neighbours stand on two arcs, a line each, so labels never overlap.

import { svg, termAddress } from "./dom.js";

const [WIDTH, ROW, LONGEST] = [440, 36, 20];
const DOWNWARD = ["broader", "synonym", "related", "narrower"];

const shortened = (label) =>
  [...label].length > LONGEST ? `${[...label].slice(0, LONGEST - 1).join("")}…` : label;

function placed(neighbours) {
  const rows = Math.ceil(neighbours.length / 2);
  return neighbours.map((neighbour, at) => {
    const row = Math.floor(at / 2) - (rows - 1) / 2;
    const reach = 84 * Math.sqrt(1 - (row / (rows / 2 + 0.1)) ** 2);
    return { ...neighbour, x: at % 2 ? reach : -reach, y: row * ROW };
  });
}

const node = ({ related, type, score, x, y }) =>
  svg("a", { href: termAddress(related), class: type },
    svg("title", {}, `${related}: ${type}, ${score.toFixed(2)}`),
    svg("circle", { cx: x, cy: y, r: 5 }),
    svg("text", { x: x + Math.sign(x) * 11, y, "text-anchor": x < 0 ? "end" : "start" },
      shortened(related)));

export function graph(centre, links) {
  const own = links.filter(({ term }) => term === centre);
  const nodes = placed(own.sort((a, b) => DOWNWARD.indexOf(a.type) - DOWNWARD.indexOf(b.type)));
  const byTerm = new Map(nodes.map((each) => [each.related, each]));
  const chords = links.map(({ term, related }) => {
    const [a, b] = [byTerm.get(term), byTerm.get(related)];
    const bend = a && b && `${(a.x + b.x) / 4} ${(a.y + b.y) / 4}`;
    return bend && svg("path", { d: `M${a.x} ${a.y}Q${bend} ${b.x} ${b.y}` });
  });
  const spokes = nodes.map(({ type, score, x, y }) =>
    svg("line", { class: type, x2: x, y2: y, "stroke-width": 0.5 + 2 * Math.min(1, score) }));
  const height = ROW * Math.ceil(nodes.length / 2) + 8;
  const viewBox = `${-WIDTH / 2} ${-height / 2} ${WIDTH} ${height}`;
  return svg("svg", { class: "graph", viewBox, role: "group", "aria-label": `Around ${centre}` },
    chords, spokes, svg("circle", { class: "centre", r: 10 }), nodes.map(node));
}
