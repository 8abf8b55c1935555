// Draws what runs along hexsides and across them: rivers, blocked hexsides, roads, railways and their bridges.
import { svg } from "./board.js";
import { RADIUS, apart, xy } from "./lattice.js";

const RIVERS = ["river", "major-river"];
export const BARRIERS = [...RIVERS, "blocked"];
// How far each passes from a hex's middle, as a share of the way to a corner, so that both show where they run together.
const ASIDE = { road: -0.14, rail: 0.3 };
// From the bottom up: a word, and the class of one stroke of its line. Only those marked true show from afar.
const STROKES = [
  ["river", "river-bank"], ["major-river", "major-river-bank", true], ["river", "river", true], ["major-river", "major-river", true],
  ["blocked", "blocked-teeth"], ["blocked", "blocked", true], ["bridge", "bridge-deck"], ["road", "road-edge"], ["road", "road", true],
  ["rail", "rail-ties"], ["rail", "rail", true], ["parapet", "parapet"],
];

export const hexside = (a, b) => (a < b ? `${a}/${b}` : `${b}/${a}`);
const plus = ([x, y], [u, v], times = 1) => [x + u * times, y + v * times];
const halfway = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
const way = (a, b, length = apart(a, b)) => [(b[0] - a[0]) / length, (b[1] - a[1]) / length];

export class Ways {
  constructor(lattice, hexsides) {
    this.words = new Map(hexsides.map(([word, text]) => [word, new Set(text.split(" "))]));
    // Each line is cut into short pieces, so that only those near the screen are worked out and drawn.
    this.pieces = Object.fromEntries(STROKES.map(([word]) => [word, []]));
    const stretches = (word) =>
      [...(this.words.get(word) ?? [])].flatMap((side) => {
        const hexes = side.split("/");
        const corners = lattice.ends(...hexes);
        // A game may be played on another grid than its map was painted on.
        return corners ? [{ word, side, hexes, ends: corners, middle: halfway(...corners) }] : [];
      });
    this.join(RIVERS.flatMap(stretches));
    for (const { ends, middle } of stretches("blocked")) this.add("blocked", middle, () => `M${ends.map(xy).join("L")}`);
    for (const word in ASIDE) {
      const aside = plus([0, 0], lattice.corners[0], ASIDE[word]);
      const links = stretches(word).map((each) => {
        const along = way(...each.ends);
        const middle = plus(each.middle, along, aside[0] * along[0] + aside[1] * along[1]);
        if (this.has(each.side, RIVERS)) this.bridge(middle, along, this.has(each.side, ["river"]) ? 1.9 : 2.8);
        return { word, middle, ends: each.hexes.map((hex) => plus(lattice.centre(hex), aside)) };
      });
      this.join(links);
    }
  }

  has(side, words) {
    return words.some((word) => this.words.get(word)?.has(side));
  }

  add(word, [x, y], shape) {
    this.pieces[word].push({ x, y, shape });
  }

  // A line bends smoothly where just two of its stretches meet, and runs straight to a fork or an end.
  join(stretches) {
    const joints = new Map();
    for (const stretch of stretches) {
      for (const at of stretch.ends) {
        // Off the halves, which a rounding error could send either way.
        const key = Math.round(at[0] + 0.013) * 10_000 + Math.round(at[1] + 0.013);
        if (!joints.has(key)) joints.set(key, { at, met: [] });
        joints.get(key).met.push(stretch);
      }
    }
    for (const { at, met } of joints.values()) {
      const [a, b] = met;
      if (met.length === 2 && a.word === b.word) this.add(a.word, at, () => `M${xy(a.middle)}Q${xy(at)} ${xy(b.middle)}`);
      else for (const { word, middle } of met) this.add(word, at, () => `M${xy(middle)}L${xy(at)}`);
    }
  }

  bridge(middle, along, reach) {
    const point = (forward, aside) => xy(plus(plus(middle, [-along[1], along[0]], forward), along, aside));
    const parapet = (side) => [[-reach - 0.8, 2.1], [-reach, 1.3], [reach, 1.3], [reach + 0.8, 2.1]].map(([u, v]) => point(u, v * side));
    this.add("bridge", middle, () => `M${point(-reach, 0)}L${point(reach, 0)}`);
    this.add("parapet", middle, () => [1, -1].map((side) => `M${parapet(side).join("L")}`).join(""));
  }

  draw({ left, top, right, bottom }, isFar) {
    const isNear = ({ x, y }) => x > left - RADIUS && x < right + RADIUS && y > top - RADIUS && y < bottom + RADIUS;
    const paths = {};
    const path = (word) => (paths[word] ??= this.pieces[word].filter(isNear).map((piece) => (piece.d ??= piece.shape())).join(""));
    const drawn = STROKES.filter(([word, , showsFar]) => (showsFar || !isFar) && path(word));
    return svg("g", { class: isFar ? "ways far" : "ways" }, ...drawn.map(([word, name]) => svg("path", { class: name, d: path(word) })));
  }
}
