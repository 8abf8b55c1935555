// Draws one map's terrain, grid, rivers, roads, supply sources, names and scan.
import { svg } from "./board.js";
import { Lattice, xy } from "./lattice.js";
import { Ways } from "./ways.js";

const TREE = "l1.3-2.8 1.3 2.8z";
const HILL = "q1.8-2.6 3.6 0";
const DUNE = "q1-.9 2 0t2 0";
const REEDS = "h3.6m-1.8 0v-1.7m-.7 1.7l-.6-1.2m2 1.2l.6-1.2";
const ring = (r) => `a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
// Each feature has a sign as well as a colour: [x, y, path] from the middle of the hex.
const SIGNS = {
  woods: [[-5, 0.5, TREE], [1.5, -0.5, TREE], [-1.5, 5, TREE]],
  rough: [[-5, 0, HILL], [1, 1, HILL], [-2.5, 4.5, HILL]],
  "wooded-rough": [[-5, 0.5, TREE], [1, 0, HILL], [-4, 4.5, HILL], [1.5, 5, TREE]],
  mountain: [[-6, 4, "l3.6-7 3.6 7m-1.4-2.6l2.4-3.4 3.4 6"]],
  swamp: [[-5, 0, REEDS], [0.5, 4, REEDS]],
  desert: [[-5, 0, DUNE], [0, 3.5, DUNE]],
  "rough-desert": [[-5, 0, HILL], [0, 3.5, DUNE]],
  impassable: [[-3, -3, "l6 6m0-6l-6 6"]],
  town: [[-1.5, -1.5, "h3v3h-3z"]],
  city: [[-4.4, -3, "h3.4v2.6h-3.4zm4.2-1h2.4v3.6h-2.4zm3.2 1.6h1.8v2h-1.8zm-6.4 2.8h2.4v2.8h-2.4zm3.2 0h4v2.2h-4z"]],
  port: [[6.2, -2.4, "v4m-1-3h2m-2.7 1.4q1.7 3 3.4 0"]],
  road: [[-8, 0, "h16"]],
  loc: [[-7, 1.5, "h14m-12-1v2m3.3-2v2m3.4-2v2m3.3-2v2"]],
  adn: [[-7.5, 1.5, "l1.6-3 1.6 3z"]],
  sonobuoy: [[-0.6, 0, ring(0.6)], [-2.6, 0, ring(2.6)]],
  neutral: [[-7.5, 2.5, "l10-10"], [-5, 5, "l10-10"], [-2.5, 7.5, "l10-10"]],
  "west-berlin": [[-6, 7, "v-2h2.4v1h2.4v-1h2.4v1h2.4v-1h2.4v2z"]],
  ruhr: [[2.5, 6.5, "v-4h.8v2.2l1.3-1v1l1.3-1v2.8z"]],
};
// For a title's word that has no sign of its own.
const PENNANT = [[4.5, 6, "v-5l3 1.2-3 1.2"]];
// These cover a country, which is tinted and has an edge.
export const TINTED = ["neutral", "west-berlin"];
// A supply source's badge by its side's colour, so that its shape tells the side too.
const BADGES = ["m-2.3-2.3h4.6v4.6h-4.6z", "m0-3.2l3.2 3.2-3.2 3.2-3.2-3.2z", `m-2.6 0${ring(2.6)}`];
const LETTER_S = "m.9-.9c-.5-.7-1.8-.5-1.8.2c0 .9 1.8.5 1.8 1.4c0 .7-1.3.9-1.8.2";
const PLAIN = ["sea", "clear", "coast"];
const FILLED = ["woods", "rough", "wooded-rough", "mountain", "swamp", "desert", "rough-desert", "impassable"];
const [GRID_ZOOM, SIGN_ZOOM, NAME_ZOOM, NUMBER_ZOOM] = [0.55, 0.9, 1.3, 2];
const MAX_SIGNS = 4000;

export class Ground {
  constructor(sheet) {
    const lattice = (this.lattice = new Lattice(sheet));
    const read = (pairs) => new Map(pairs.map(([word, spans]) => [word, new Set(lattice.spans(spans))]));
    Object.assign(this, { sheet, words: read(sheet.words), names: read(sheet.labels.name), detail: svg("g") });
    this.ways = new Ways(lattice, sheet.hexsides);
    this.sources = sheet.sources.map(([name, colour, spans]) => ({ name, colour, hexes: new Set(lattice.spans(spans)) }));
    const cells = (hexes) => [...(hexes ?? [])].map((hex) => lattice.axial(hex));
    const painted = (this.painted = new Set([...this.words.values()].flatMap((hexes) => [...hexes])));
    const shape = (name, hexes, ...how) => svg("path", { class: name, d: lattice.outline(cells(hexes), ...how) });
    const isPainted = (hex) => painted.has(hex);
    const [whole, sea] = [shape("paper", lattice.block()), this.words.get("sea")];
    const shore = shape("shore", sea, isPainted, true);
    const water = shape("fill-sea", sea, isPainted);
    const regions = ["zone", "sector"].map((kind) => {
      const drawn = [...read(sheet.labels[kind])].flatMap(([name, hexes]) => {
        const [x, y] = this.labelPoint([...hexes]);
        return [shape("edge", hexes, Boolean, true), svg("text", { x, y }, name)];
      });
      return svg("g", { class: `region ${kind}` }, ...drawn);
    });
    const terrain = svg(
      "g",
      { class: "terrain" },
      shape("fill-clear", painted),
      shape("fill-coast", this.words.get("coast"), isPainted),
      ...FILLED.map((word) => shape(`fill-${word}`, this.words.get(word), isPainted)),
      water,
      svg("clipPath", { id: "water" }, water.cloneNode()),
      ...["shallows far", "shallows"].map((name) => svg("path", { class: name, d: shore.getAttribute("d"), "clip-path": "url(#water)" })),
      shore,
      ...TINTED.map((word) => shape(`tint tint-${word}`, this.words.get(word))),
      ...this.sources.map(({ colour, hexes }) => shape(`source-area side-${colour}`, hexes)),
    );
    this.scan = svg("g");
    const rim = svg("path", { class: "rim", d: whole.getAttribute("d") });
    this.element = svg("g", {}, whole, this.scan, terrain, this.detail, ...regions, rim);
  }

  // Near the top of a region, where counters are fewer than in its middle.
  labelPoint(hexes) {
    const { left, top, right, bottom } = this.lattice.bounds(hexes, 0);
    const off = ([x, y]) => Math.hypot(x - (left + right) / 2, y - (top * 0.8 + bottom * 0.2));
    return hexes.map((hex) => this.lattice.centre(hex)).reduce((a, b) => (off(b) < off(a) ? b : a));
  }

  // The picture is fetched only once it is asked for.
  showScan(wanted) {
    const { fit, url, width, height } = this.sheet.scan ?? {};
    this.element.classList.toggle("scanned", Boolean(wanted && fit));
    if (!wanted || !fit) return this.scan.replaceChildren();
    const toPicture = new DOMMatrix(fit.flat());
    const toBoard = new DOMMatrix([...this.lattice.point(1, 0), ...this.lattice.point(0, 1), 0, 0]);
    this.scan.replaceChildren(svg("image", { href: url, width, height, transform: toBoard.multiply(toPicture.inverse()) }));
  }

  draw(area, zoom) {
    const { lattice } = this;
    const hexes = zoom < GRID_ZOOM ? [] : lattice.visible(area);
    const parts = [svg("path", { class: "grid-lines", d: lattice.sides(hexes, 3) })];
    const label = (name, hex, dy, text) => {
      const [x, y] = lattice.centre(hex);
      return svg("text", { class: name, x, y: y + dy }, text);
    };
    const isFar = zoom < SIGN_ZOOM || hexes.length > MAX_SIGNS;
    const near = (painted) => (isFar ? [...painted] : hexes.filter((hex) => painted.has(hex)));
    const stamp = (name, painted, signs) => {
      const centres = near(painted).map((hex) => lattice.centre(hex));
      const d = centres.flatMap(([x, y]) => signs.map(([dx, dy, sign]) => `M${xy([x + dx, y + dy])}${sign}`));
      return svg("path", { class: name, d: d.join("") });
    };
    parts.push(this.ways.draw(area, isFar));
    for (const [word, painted] of this.words) {
      const isCover = FILLED.includes(word) || word === "neutral";
      if (PLAIN.includes(word) || (isFar && isCover)) continue;
      // Roads run over the ground's cover, and under towns.
      parts[isCover ? "unshift" : "push"](stamp(`sign sign-${word}`, painted, SIGNS[word] ?? PENNANT));
    }
    for (const { name, colour, hexes: painted } of this.sources) {
      const badge = [stamp("badge-shape", painted, [[-5.6, -1, BADGES[colour]]]), stamp("badge-letter", painted, [[-5.6, -1, LETTER_S]])];
      // A nation's colour does not say which it is.
      const names = colour > 1 && zoom >= NUMBER_ZOOM ? near(painted).map((hex) => label("owner", hex, 4.6, name)) : [];
      parts.push(svg("g", { class: `source side-${colour}` }, ...badge, ...names));
    }
    if (zoom >= NUMBER_ZOOM) parts.push(...hexes.map((hex) => label("hex-number", hex, -5.4, hex)));
    for (const [name, named] of zoom < NAME_ZOOM ? [] : this.names) {
      parts.push(...hexes.filter((hex) => named.has(hex)).map((hex) => label("place", hex, 8.4, name)));
    }
    this.detail.replaceChildren(...parts);
  }
}
