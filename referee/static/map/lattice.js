// Where a map's hexes lie. The arithmetic of hex numbers is that of engine/hexes.py.
export const RADIUS = 10;
const HEIGHT = RADIUS * Math.sqrt(3);
const GRIDS = { "0911-1111": [true, 1], "0909-1109": [true, 0], "1109-1111": [false, 1], "0909-0911": [false, 0] };
const WAYS = { east: [1, 0], west: [-1, 0], south: [0, 1], north: [0, -1] };
export const AROUND = [[1, 0], [1, -1], [0, -1], [-1, 0], [-1, 1], [0, 1]];
// In thirds of an axial step. Side n of a hex runs from corner n to the next.
const CORNERS = AROUND.map(([q, r], n) => [q + AROUND[(n + 5) % 6][0], r + AROUND[(n + 5) % 6][1]]);

const isLettered = (hex) => hex[0] > "9";
export const sheetOf = (hex) => (isLettered(hex) ? "lettered" : "numbered");
const numbers = (hex) => (isLettered(hex) ? [hex.charCodeAt(0) - 64, +hex.slice(1)] : [+hex.slice(0, 2), +hex.slice(2)]);
const key = (q, r) => (q + 2000) * 4096 + r + 2000;
export const apart = ([x, y], [u, v]) => Math.hypot(u - x, v - y);
export const xy = ([x, y]) => `${Math.round(x * 10) / 10} ${Math.round(y * 10) / 10}`;

export function parseHex(text) {
  const plain = text.toUpperCase().replace(/[\s.,-]/g, "");
  if (/^\d{3,4}$/.test(plain)) return plain.padStart(4, "0");
  return /^[A-Z]\d{1,2}$/.test(plain) ? plain[0] + +plain.slice(1) : null;
}

export class Lattice {
  constructor({ low, high, runs, grid }) {
    [this.firstStaggered, this.shift] = GRIDS[grid];
    [this.low, this.high, this.lettered] = [numbers(low), numbers(high), isLettered(low)];
    const ways = runs.split("-").map((way) => WAYS[way]);
    [this.across, this.along] = this.firstStaggered ? ways : ways.reverse();
    this.steps = AROUND.map((step) => this.point(...step));
    this.corners = CORNERS.map(([q, r]) => this.point(q / 3, r / 3));
  }

  name(a, b) {
    return this.lettered ? String.fromCharCode(64 + a) + b : String(a * 100 + b).padStart(4, "0");
  }

  axial(hex) {
    const [line, along] = this.firstStaggered ? numbers(hex) : numbers(hex).reverse();
    return [line, along - ((line + this.shift) >> 1)];
  }

  halves(q, r) {
    const along = r + ((q + this.shift) >> 1);
    return this.firstStaggered ? [q, along] : [along, q];
  }

  // The hex at axial coordinates, if it is on the map.
  hex(q, r) {
    const [a, b] = this.halves(q, r);
    return a < this.low[0] || a > this.high[0] || b < this.low[1] || b > this.high[1] ? null : this.name(a, b);
  }

  point(q, r) {
    const [u, v] = [q * 1.5 * RADIUS, (r + q / 2) * HEIGHT];
    return [u * this.across[0] + v * this.along[0], u * this.across[1] + v * this.along[1]];
  }

  centre(hex) {
    return this.point(...this.axial(hex));
  }

  nearest(x, y) {
    const q = (x * this.across[0] + y * this.across[1]) / (1.5 * RADIUS);
    const r = (x * this.along[0] + y * this.along[1]) / HEIGHT - q / 2;
    const [a, b, c] = [q, r, -q - r].map(Math.round);
    const [da, db, dc] = [Math.abs(a - q), Math.abs(b - r), Math.abs(c + q + r)];
    return da > db && da > dc ? [-b - c, b] : db > dc ? [a, -a - c] : [a, b];
  }

  at(x, y) {
    return this.hex(...this.nearest(x, y));
  }

  distance(a, b) {
    const [[q, r], [s, t]] = [this.axial(a), this.axial(b)];
    return Math.max(Math.abs(q - s), Math.abs(r - t), Math.abs(q + r - s - t));
  }

  // Axial coordinates within `range` of a hex, whether on the map or not.
  within(hex, range) {
    const [[q, r], cells] = [this.axial(hex), []];
    for (let a = -range; a <= range; a++) {
      for (let b = Math.max(-range, -a - range); b <= Math.min(range, range - a); b++) cells.push([q + a, r + b]);
    }
    return cells;
  }

  block([a, b] = this.low, [c, d] = this.high) {
    const hexes = [];
    for (let x = a; x <= c; x++) for (let y = b; y <= d; y++) hexes.push(this.name(x, y));
    return hexes;
  }

  // The hexes of text such as "0101-0108 0203".
  spans(text) {
    return text.split(" ").flatMap((span) => this.block(numbers(span.split("-")[0]), numbers(span.split("-").at(-1))));
  }

  visible({ left, top, right, bottom }) {
    const ends = [this.halves(...this.nearest(left, top)), this.halves(...this.nearest(right, bottom))];
    const low = [0, 1].map((n) => Math.max(this.low[n], Math.min(ends[0][n], ends[1][n]) - 1));
    const high = [0, 1].map((n) => Math.min(this.high[n], Math.max(ends[0][n], ends[1][n]) + 1));
    return this.block(low, high);
  }

  bounds(hexes = [this.name(...this.low), this.name(...this.high)], pad = 2 * RADIUS) {
    const [xs, ys] = [0, 1].map((n) => hexes.map((hex) => this.centre(hex)[n]));
    const [left, top] = [Math.min(...xs) - pad, Math.min(...ys) - pad];
    return { left, top, right: Math.max(...xs) + pad, bottom: Math.max(...ys) + pad };
  }

  // The first few sides of each hex, as a path. Three make a grid.
  sides(hexes, count = 6) {
    const steps = this.corners.slice(0, count).map(([x, y], n) => {
      const [u, v] = this.corners[(n + 1) % 6];
      return `${(u - x).toFixed(2)} ${(v - y).toFixed(2)}`;
    });
    const [tail, [dx, dy]] = [`l${steps.join(" ")}${count === 6 ? "z" : ""}`, this.corners[0]];
    return hexes.map((hex) => this.centre(hex)).map(([x, y]) => `M${xy([x + dx, y + dy])}${tail}`).join("");
  }

  neighbours(hex) {
    const [q, r] = this.axial(hex);
    return AROUND.map(([dq, dr]) => this.hex(q + dq, r + dr));
  }

  // The two corners that touching hexes share.
  ends(a, b) {
    const [[q, r], [s, t]] = [this.axial(a), this.axial(b)];
    const n = AROUND.findIndex(([dq, dr]) => q + dq === s && r + dr === t);
    return n < 0 ? null : [n, (n + 1) % 6].map((c) => this.point(q + CORNERS[c][0] / 3, r + CORNERS[c][1] / 3));
  }

  // The corner nearest a point. Corners are in thirds of an axial step.
  cornerAt(x, y) {
    const [q, r] = this.nearest(x, y);
    const off = (n) => apart(this.point(q + CORNERS[n][0] / 3, r + CORNERS[n][1] / 3), [x, y]);
    const n = [0, 1, 2, 3, 4, 5].reduce((a, b) => (off(b) < off(a) ? b : a));
    return [3 * q + CORNERS[n][0], 3 * r + CORNERS[n][1]];
  }

  // The three corners that are one hexside from a corner, and the three axial cells that meet at it.
  around([q, r]) {
    const all = CORNERS.map(([dq, dr]) => [q + dq, r + dr]);
    return { corners: all.filter(([a]) => a % 3), cells: all.filter(([a]) => a % 3 === 0).map(([a, b]) => [a / 3, b / 3]) };
  }

  // The hexsides between two sets of hexes, as a path.
  border(these, those) {
    const beyond = new Set(those);
    const pairs = [...these].flatMap((hex) => this.neighbours(hex).filter((next) => beyond.has(next)).map((next) => [hex, next]));
    return pairs.map((pair) => `M${this.ends(...pair).map(xy).join("L")}`).join("");
  }

  // The edge of some axial cells, as a path. Where `rounds` holds for the hex beyond, corners are rounded;
  // with `open`, only those stretches are drawn.
  outline(cells, rounds = () => false, open = false) {
    const [inside, edges] = [new Map(cells.map((cell) => [key(...cell), cell])), new Map()];
    for (const [q, r] of inside.values()) {
      AROUND.forEach(([dq, dr], n) => {
        if (inside.has(key(q + dq, r + dr))) return;
        const [from, to] = [n, (n + 1) % 6].map((c) => [3 * q + CORNERS[c][0], 3 * r + CORNERS[c][1]]);
        edges.set(key(...from), { from, to, soft: rounds(this.hex(q + dq, r + dr)) });
      });
    }
    const corner = ([q, r]) => xy(this.point(q / 3, r / 3));
    const middle = ({ from, to }) => corner([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
    const pen = (edge) => (open && !edge.soft ? "M" : "L");
    let path = "";
    for (const first of edges.values()) {
      path += `M${middle(first)}`;
      for (let edge = first, next; edges.delete(key(...edge.from)); edge = next) {
        next = edges.get(key(...edge.to)) ?? first;
        path += edge.soft && next.soft ? `Q${corner(edge.to)} ` : `${pen(edge)}${corner(edge.to)}${pen(next)}`;
        path += middle(next);
      }
    }
    return path;
  }
}
