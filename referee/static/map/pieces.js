// Draws what lies on a map: counters, ranges and paths.
import { svg } from "./board.js";
import { sheetOf, xy } from "./lattice.js";

// The sides differ in shape as well as colour.
const SHAPES = [
  "M-16-20h32q4 0 4 4v32q0 4-4 4h-32q-4 0-4-4v-32q0-4 4-4z",
  "M-13-20h26l7 7v26l-7 7h-26l-7-7v-26z",
  "M-20-20h40v40h-40z",
];
const DOTS = ["m-5-5h10v10h-10z", "m0-7l7 7-7 7-7-7z", "m-4-4h8v8h-8z"];
const SMALL = ["token", "note"];
const [FACE_ZOOM, TEXT_ZOOM, NAME_ZOOM] = [0.7, 1.3, 2.1];
const NAME_LETTERS = 10;
const MAX_FACES = 400;

export const readPile = ([hex, side, style, symbol, top, value, name, hits, count, canMove, art]) => ({ hex, side, style, symbol, top, value, name, hits, count, canMove, art });

function badge(name, x, y, text) {
  return svg("g", { class: name }, svg("circle", { cx: x, cy: y, r: 7.5 }), svg("text", { x, y: y + 3.6 }, text));
}

// A name has the width of its hex. Nearer, its letters stay readable though they are smaller beside the counter.
function shortened(name, zoom) {
  const most = zoom < 2 * NAME_ZOOM ? NAME_LETTERS : 2 * NAME_LETTERS;
  return svg("tspan", most > NAME_LETTERS ? { "font-size": 6 } : {}, name.length > most ? `${name.slice(0, most - 1).trim()}…` : name);
}

function counter(pile, [x, y], scale, zoom) {
  const layers = [2, 1, 0].filter((n) => n < pile.count);
  const parts = layers.map((n) => svg("path", { class: "chit", d: SHAPES[pile.side], transform: `translate(${n * 2.5} ${n * 2.5})` }));
  if (pile.canMove) parts.unshift(svg("path", { class: "ready", d: SHAPES[pile.side] }));
  // The side's colour and shape stay as a rim around the art.
  parts.push(pile.art ? svg("image", { href: pile.art, x: -17, y: -17, width: 34, height: 34 }) : svg("use", { href: `#sign-${pile.symbol}` }));
  if (zoom >= TEXT_ZOOM) {
    if (pile.top && (!pile.art || pile.top === "false")) parts.push(svg("text", { class: "top", y: -11.5 }, pile.top));
    if (pile.value && !pile.art) parts.push(svg("text", { class: pile.value.length > 4 ? "value long" : "value", y: 17 }, pile.value));
    if (pile.count > 1) parts.push(badge("count", 19, -18, pile.count));
    if (pile.hits) parts.push(badge("hits", -19, -18, `−${pile.hits}`));
  }
  if (zoom >= NAME_ZOOM) parts.push(svg("text", { class: "name", y: 30 }, shortened(pile.name, zoom)));
  const transform = `translate(${xy([x, y])}) scale(${scale})`;
  return svg("g", { class: `pile side-${pile.side} ${pile.style}${pile.canMove ? " unmoved" : ""}${pile.isTeammates ? " teammates" : ""}`, transform, "data-hex": pile.hex }, ...parts);
}

function token({ hex, side, style, value }, [x, y]) {
  if (style === "note") return svg("use", { href: "#note-sign", class: "note", x: x + 6, y: y + 3.5, "data-hex": hex });
  const transform = `translate(${xy([x - 6.5, y + 5 - 4 * side])}) scale(.4)`;
  return svg("g", { class: `side-${side}`, transform, "data-hex": hex }, badge("token", 0, 0, value));
}

// The counters now on show, by all that decides their look. News leaves most of them as they are.
let onShow = new Map();

// Only what is in the area is drawn; from afar, each side's counters are one path.
export function drawPiles(lattice, piles, { left, top, right, bottom }, zoom) {
  const seen = piles
    .map((pile) => [pile, lattice.centre(pile.hex)])
    .filter(([, [x, y]]) => x > left - 20 && x < right + 20 && y > top - 20 && y < bottom + 20);
  const large = seen.filter(([pile]) => !SMALL.includes(pile.style));
  const tokens = seen.filter(([pile]) => SMALL.includes(pile.style)).map((each) => token(...each));
  if (zoom < FACE_ZOOM || (large.length > MAX_FACES && zoom < NAME_ZOOM)) {
    const dots = new Map();
    for (const [{ side, style, canMove }, centre] of large) {
      const name = `dots side-${side} ${style}${canMove ? " ready" : ""}`;
      dots.set(name, `${dots.get(name) ?? ""}M${xy(centre)}${DOTS[side]}`);
    }
    return [...[...dots].map(([name, d]) => svg("path", { class: name, d })), ...tokens];
  }
  const sharing = new Map();
  for (const [pile] of large) sharing.set(pile.hex, [...(sharing.get(pile.hex) ?? []), pile]);
  const detail = [TEXT_ZOOM, NAME_ZOOM, 2 * NAME_ZOOM].filter((least) => zoom >= least).length;
  const counters = large.map(([pile, [x, y]]) => {
    const all = sharing.get(pile.hex);
    const along = all.length > 1 ? (all.indexOf(pile) / (all.length - 1)) * 2 - 1 : 0;
    const [centre, scale] = [[x + along * 4, y + along * 2.5], all.length > 1 ? 0.23 : 0.32];
    const look = JSON.stringify([pile, centre, scale, detail]);
    return [look, onShow.get(look) ?? counter(pile, centre, scale, zoom)];
  });
  onShow = new Map(counters);
  return [...onShow.values(), ...tokens];
}

// Rings of one label and side are joined into one area.
export function drawRings(lattice, sheet, rings, name) {
  const areas = new Map();
  for (const ring of rings.filter(([, hex]) => sheetOf(hex) === sheet)) {
    const id = `${ring[3]} ${ring[0]}`;
    if (!areas.has(id)) areas.set(id, []);
    areas.get(id).push(ring);
  }
  const taken = new Map();
  return [...areas.values()].flatMap((same) => {
    const d = lattice.outline(same.flatMap(([, hex, range]) => lattice.within(hex, range)));
    const labels = same.slice(0, name === "coverage" ? 0 : undefined).map(([label, hex, range]) => {
      const top = lattice.centre(hex)[1] + range * Math.min(...lattice.steps.map(([, y]) => y));
      const line = taken.get(`${hex} ${range}`) ?? 0;
      taken.set(`${hex} ${range}`, line + 1);
      return svg("text", { x: lattice.centre(hex)[0], y: top - 1 + 6 * line }, `${label} ${range}`);
    });
    return svg("g", { class: `ring ${name} side-${same[0][3]}` }, svg("path", { d }), ...labels);
  });
}

export function drawCourse(lattice, sheet, hexes, name, turns = []) {
  const here = (hex) => hex && sheetOf(hex) === sheet;
  const d = hexes.map((hex, n) => (here(hex) ? (here(hexes[n - 1]) ? "L" : "M") + xy(lattice.centre(hex)) : "")).join("");
  const marks = turns.map((hex, n) => {
    const transform = here(hex) && `translate(${xy(lattice.centre(hex))}) scale(.5)`;
    return transform ? svg("g", { transform }, badge("turn", 0, 0, n + 1)) : "";
  });
  return svg("g", { class: `course ${name}` }, svg("path", { class: "casing", d }), svg("path", { d }), ...marks);
}

// A counter that is on its way to the server, and has not yet moved.
export const drawSending = (lattice, pile, hex) => counter({ ...pile, hex, style: "sending", canMove: false }, lattice.centre(hex), 0.32, TEXT_ZOOM);

// The hex of the last public result.
export function drawLit(lattice, hex) {
  const [[cx, cy], d] = [lattice.centre(hex), lattice.sides([hex])];
  return svg("g", { class: "lit", "data-lit": hex }, svg("circle", { cx, cy, r: 17 }), svg("path", { class: "casing", d }), svg("path", { d }));
}

export function drawFront(lattice, sheet, hexsides) {
  const here = hexsides.map((side) => side.split("/")).filter(([hex]) => sheetOf(hex) === sheet);
  const d = here.map((pair) => `M${lattice.ends(...pair).map(xy).join("L")}`).join("");
  return [0, 1].map((side) => svg("path", { class: `front side-${side}`, d }));
}

// The board list: an arrow for each move, and a ring where a counter is placed, lifted or marked.
export function drawArrows(lattice, sheet, arrows) {
  const bySide = ["", "", ""];
  for (const [side, ...hexes] of arrows) {
    const [from, to] = [...new Set(hexes)].filter((hex) => hex && sheetOf(hex) === sheet).map((hex) => lattice.centre(hex));
    if (!from) continue;
    const angle = to && Math.atan2(from[1] - to[1], from[0] - to[0]);
    const back = (length, turn) => xy([to[0] + length * Math.cos(angle + turn), to[1] + length * Math.sin(angle + turn)]);
    bySide[side] += to ? `M${xy(from)}L${back(8, 0)}M${back(11.5, 0.2)}L${back(8, 0)}L${back(11.5, -0.2)}` : `M${xy(from)}m-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0`;
  }
  return bySide.flatMap((d, side) => (d ? ["arrow casing", `arrow side-${side}`].map((name) => svg("path", { class: name, d })) : []));
}

// What the panel has to show of its unit: its reach with the costs, where it would be cut off, and its supply.
export function drawTracing(lattice, sheet, { reach = {}, cutOff = [], line = [], pocket = [] }) {
  const here = (hexes) => hexes.filter((hex) => sheetOf(hex) === sheet);
  const area = (name, hexes) => svg("path", { class: name, d: lattice.outline(here(hexes).map((hex) => lattice.axial(hex))) });
  const crosses = here(cutOff).map((hex) => `M${xy(lattice.centre(hex))}m-4-4l8 8m0-8l-8 8`);
  const costs = here(Object.keys(reach)).map((hex) => [hex, lattice.centre(hex)]);
  return [
    area("in-reach", Object.keys(reach)),
    area("pocket", pocket),
    svg("path", { class: "cut-off", d: crosses.join("") }),
    drawCourse(lattice, sheet, line, "supply"),
    ...costs.map(([hex, [x, y]]) => svg("text", { class: "cost", x, y: y + 6.5 }, reach[hex])),
  ];
}
