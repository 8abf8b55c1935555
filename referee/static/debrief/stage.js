// The debrief's map: a seat's ground and counters, with one step's changes played over them.
import { Board, svg } from "../map/board.js";
import { Ground } from "../map/ground.js";
import { sheetOf, xy } from "../map/lattice.js";
import { drawCourse, drawPiles } from "../map/pieces.js";
import { data, isDrawn, stacked } from "./pictures.js";

const byId = (id) => document.getElementById(id);
const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
const [LEAST_ZOOM, USUAL_ZOOM] = [1.4, 2.6];
const [MOST_GLIDING, MOST_CAPTIONED, CAPTION_LETTERS] = [80, 3, 36];
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const strays = new Set(data.strays);

export class Stage {
  constructor(onTap) {
    Object.assign(this, { grounds: {}, pieces: [], flashes: [], routes: [], gliding: new Set(), animations: [], scan: true });
    this.board = new Board(byId("board"), { draw: (...view) => this.draw(...view), tap: (x, y) => onTap(this.ground.lattice.at(x, y)) });
    this.flashLayer = byId("over").appendChild(svg("g"));
    this.glideLayer = byId("over").insertBefore(svg("g"), this.flashLayer);
    for (const button of document.querySelectorAll("[data-sheet]")) button.onclick = () => this.turnTo(button.dataset.sheet);
    byId("show-scan").onclick = () => {
      byId("show-scan").setAttribute("aria-pressed", (this.scan = !this.scan));
      this.ground.showScan(this.scan);
    };
  }

  isHere(hex) {
    return sheetOf(hex) === this.sheet;
  }

  turnTo(sheet) {
    this.settle();
    this.sheet = sheet;
    const { board } = this;
    const ground = (this.ground = this.grounds[sheet] ??= new Ground(data.sheets[sheet]));
    byId("ground").replaceChildren(ground.element);
    ground.showScan(this.scan);
    byId("caption").textContent = ground.sheet.caption;
    byId("show-scan").hidden = !ground.sheet.scan;
    for (const button of document.querySelectorAll("[data-sheet]")) button.hidden = button.dataset.sheet === sheet;
    const used = data.frames.flatMap((frame) => Object.values(frame.pieces).flatMap(Object.values)).map((piece) => piece?.[2]);
    const held = [...new Set(used)].filter((hex) => hex && this.isHere(hex));
    const framed = held.filter((hex) => !strays.has(hex));
    board.bounds = ground.lattice.bounds(ground.sheet.sized ? [ground.sheet.low, ground.sheet.high, ...held] : held);
    board.fit(ground.lattice.bounds(framed.length ? framed : held), 0, USUAL_ZOOM);
  }

  // The eye moves only if the action would be out of sight, or too small to read.
  follow(hexes) {
    const all = hexes.filter((hex) => !strays.has(hex) && sheetOf(hex) in data.sheets);
    if (!all.length) return;
    if (!all.some((hex) => this.isHere(hex))) this.turnTo(sheetOf(all[0]));
    const { eye, frame } = this.board;
    const wanted = this.ground.lattice.bounds([...new Set(all)].filter((hex) => this.isHere(hex)));
    const [w, h] = [frame.clientWidth / eye.zoom / 2, frame.clientHeight / eye.zoom / 2];
    const isInSight = wanted.left >= eye.x - w && wanted.right <= eye.x + w && wanted.top >= eye.y - h && wanted.bottom <= eye.y + h;
    if (!isInSight || eye.zoom < LEAST_ZOOM) this.board.fit(wanted, 0, Math.max(eye.zoom, USUAL_ZOOM));
  }

  // `flashes` are [hex, words, kind]. The changes take `ms`; with none they are only traced.
  show(picture, changes, flashes, ms) {
    this.settle();
    Object.assign(this, { pieces: [...picture.values()].filter(isDrawn), flashes });
    const shown = changes.slice(0, MOST_GLIDING);
    this.routes = shown.map(({ route }) => route).filter((route) => route.length > 1);
    if (!this.sheet) this.turnTo(this.pieces.length ? sheetOf(this.pieces[0].hex) : Object.keys(data.sheets)[0]);
    this.follow([...flashes.map(([hex]) => hex), ...shown.flatMap(({ route }) => route)]);
    const isAnimated = ms && !calm.matches;
    if (isAnimated) for (const change of shown) this.glide(change, ms);
    this.board.draw();
    if (!isAnimated) return;
    for (const ring of this.flashLayer.querySelectorAll("circle")) {
      ring.animate({ transform: ["scale(2.6)", "scale(1)"], opacity: [0, 1] }, { duration: ms / 2, iterations: 2, easing: "ease-out" });
    }
    const last = this.animations.at(-1);
    if (last) last.onfinish = () => (this.settle(), this.board.draw());
  }

  glide({ pile, ids, route, appears, vanishes }, ms) {
    const { lattice } = this.ground;
    const here = route.filter((hex) => this.isHere(hex));
    if (!here.length) return;
    const [x, y] = lattice.centre(here[0]);
    const [face] = drawPiles(lattice, [{ ...pile, hex: here[0] }], EVERYWHERE, this.board.eye.zoom);
    const moving = this.glideLayer.appendChild(svg("g", { class: "gliding" }, face.cloneNode(true)));
    const transform = here.map((hex) => lattice.centre(hex)).map(([u, v]) => `translate(${u - x}px, ${v - y}px)`);
    const [first, last] = [appears ? 0 : 1, vanishes ? 0 : 1];
    const opacity = here.length > 1 ? [first, 1, 1, 1, 1, last] : [first, last];
    this.animations.push(moving.animate({ transform, opacity }, { duration: ms, easing: "ease-in-out", fill: "both" }));
    for (const id of ids) this.gliding.add(id);
  }

  settle() {
    for (const animation of this.animations.splice(0)) animation.cancel();
    this.glideLayer.replaceChildren();
    this.gliding.clear();
  }

  draw(area, zoom) {
    const { ground, ground: { lattice } } = this;
    const sight = JSON.stringify([area, zoom]);
    if (ground.sight !== sight) ground.draw(area, zoom);
    ground.sight = sight;
    const still = this.pieces.filter((piece) => this.isHere(piece.hex) && !this.gliding.has(piece.id));
    byId("piles").replaceChildren(...drawPiles(lattice, stacked(still), area, zoom));
    byId("under").replaceChildren(...this.routes.map((route) => drawCourse(lattice, this.sheet, route, "")));
    const flashes = this.flashes.filter(([hex]) => this.isHere(hex));
    const drawn = flashes.map(([hex, words, kind]) => {
      const radius = Math.max(11 * zoom, 12);
      const caption = words.length > CAPTION_LETTERS ? `${words.slice(0, CAPTION_LETTERS - 1).trim()}…` : words;
      const rivals = kind ? flashes : flashes.filter(([, , other]) => !other);
      const text = rivals.length > MOST_CAPTIONED ? "" : svg("text", { y: -radius - 6 }, caption);
      return svg("g", { class: `flash ${kind}`, transform: `translate(${xy(lattice.centre(hex))}) scale(${1 / zoom})` }, svg("circle", { r: radius }), text);
    });
    this.flashLayer.replaceChildren(...drawn);
  }
}
