// A seat's map. News from the server redraws the pieces, and leaves the eye and any half-entered path alone.
import { Board, svg } from "./board.js";
import { Ground } from "./ground.js";
import { parseHex, sheetOf } from "./lattice.js";
import { Plotting, SettingUp } from "./modes.js";
import { drawCourse, drawPiles, drawRings, readPile } from "./pieces.js";
import { act, address, latest, newKey, page } from "./requests.js";

const byId = (id) => document.getElementById(id);
const [panel, content] = [byId("panel"), byId("panel-content")];
const RETRY_MS = 3000;
const [LEAST_ZOOM, USUAL_ZOOM] = [1.5, 2.4];

function remembered() {
  try {
    return JSON.parse(sessionStorage.getItem(page.memory)) ?? {};
  } catch {
    return {};
  }
}

class SeatMap {
  constructor() {
    Object.assign(this, { eyes: {}, scan: false, ...remembered(), rings: [], coverage: [], version: "" });
    Object.assign(this, { askPicture: latest(), askPanel: latest(), askCoverage: latest() });
    this.board = new Board(byId("board"), { draw: (...view) => this.draw(...view), tap: (x, y) => this.tap(this.hexAt(x, y)) });
    byId("show-scan").checked = this.scan;
  }

  get ground() {
    return this.grounds[this.sheet];
  }

  latticeOf(hex) {
    return this.grounds[sheetOf(hex)].lattice;
  }

  // A piece off the painted area can still be tapped.
  hexAt(x, y) {
    const { lattice } = this.ground;
    const cell = String(lattice.nearest(x, y));
    return lattice.at(x, y) ?? this.piles.find((pile) => String(lattice.axial(pile.hex)) === cell)?.hex;
  }

  async load() {
    const picture = await this.askPicture(address("picture", { have: this.version }));
    if (!picture) return;
    if (picture.error) {
      byId("caption").textContent = picture.error;
      return picture.lost && setTimeout(() => this.load(), RETRY_MS);
    }
    Object.assign(this, { picture, version: picture.version, everything: picture.piles.map(readPile) });
    byId("set-up")?.querySelector("span").replaceChildren(picture.unplaced ? ` (${picture.unplaced})` : "");
    if (picture.sheets) {
      this.grounds = Object.fromEntries(Object.entries(picture.sheets).map(([name, sheet]) => [name, new Ground(sheet)]));
    }
    const isHeld = (sheet) => this.everything.some((pile) => sheetOf(pile.hex) === sheet);
    this.show(this.sheet ?? Object.keys(this.grounds).find(isHeld) ?? "numbered");
  }

  show(sheet) {
    if (sheet === this.sheet && this.board.eye) this.eyes[sheet] = this.board.eye;
    this.sheet = sheet;
    const { board, ground, ground: { lattice } } = this;
    this.piles = this.everything.filter((pile) => sheetOf(pile.hex) === sheet);
    if (byId("ground").firstChild !== ground.element) {
      byId("ground").replaceChildren(ground.element);
      ground.showScan(this.scan);
    }
    byId("caption").textContent = ground.sheet.caption;
    byId("show-scan").closest("label").hidden = !ground.sheet.scan?.fit;
    for (const button of document.querySelectorAll("[data-sheet]")) button.hidden = button.dataset.sheet === sheet;
    const held = this.piles.map((pile) => pile.hex);
    board.bounds = lattice.bounds([ground.sheet.low, ground.sheet.high, ...held]);
    const framed = held.filter((hex) => !this.picture.strays.includes(hex));
    if (this.eyes[sheet]) board.look(this.eyes[sheet]);
    else if (framed.length) board.fit(lattice.bounds(framed), LEAST_ZOOM, USUAL_ZOOM);
    else board.fit(ground.sheet.sized ? board.bounds : lattice.bounds([lattice.name(10, 10)]), 0, USUAL_ZOOM);
    this.drawOverlay();
  }

  draw(area, zoom) {
    this.ground.draw(area, zoom);
    byId("piles").replaceChildren(...drawPiles(this.ground.lattice, this.piles, area, zoom));
    this.eyes[this.sheet] = this.board.eye;
    try {
      sessionStorage.setItem(page.memory, JSON.stringify({ eyes: this.eyes, sheet: this.sheet, scan: this.scan }));
    } catch {
      // Without storage the map only forgets where it was.
    }
  }

  drawOverlay() {
    if (!this.grounds) return;
    const [{ lattice }, { sheet, mode, picture }] = [this.ground, this];
    const covered = this.coverage.filter(([label]) => label === byId("coverage").value);
    byId("under").replaceChildren(
      ...drawRings(lattice, sheet, covered, "coverage"),
      ...drawRings(lattice, sheet, picture.patrols, "patrol"),
      ...drawRings(lattice, sheet, this.rings, "reach"),
      ...picture.courses.map(([side, hexes]) => drawCourse(lattice, sheet, hexes, `under-way side-${side}`)),
    );
    const chosen = this.chosen && sheetOf(this.chosen) === sheet ? [this.chosen] : [];
    byId("over").replaceChildren(
      svg("path", { class: "chosen", d: lattice.sides(chosen) }),
      mode?.turns ? drawCourse(lattice, sheet, [mode.order.from, ...mode.hexes], mode.isRefused ? "refused" : "", mode.turns) : "",
    );
  }

  tap(hex) {
    byId("layers").open = false;
    if (this.mode) return hex && this.mode.tap(hex);
    if (hex && hex !== this.chosen) this.open(address("hex", { at: hex }));
    else this.enter(null);
  }

  async open(url, isNews = false) {
    const answer = await this.askPanel(url);
    if (!answer || (isNews && (answer.lost || content.querySelector("input[name=text]")?.dataset.typed))) return;
    if (answer.error && isNews) return this.enter(null);
    const unfolded = isNews && content.querySelector("details[open]");
    if (answer.error) content.textContent = answer.error;
    else content.innerHTML = answer.html;
    if (unfolded) content.querySelector("details")?.setAttribute("open", "");
    const { hex, rings = "[]" } = content.firstElementChild?.dataset ?? {};
    Object.assign(this, { opened: url, chosen: hex, rings: JSON.parse(rings) });
    panel.hidden = false;
    if (hex && !isNews) this.uncover(hex);
    this.drawOverlay();
  }

  // Slide the map if the panel has come up over the hex.
  uncover(hex) {
    const [{ board }, box] = [this, panel.getBoundingClientRect()];
    if (sheetOf(hex) !== this.sheet) return;
    const [[x, y], [left, top]] = [this.ground.lattice.centre(hex), board.place(board.offset({ clientX: box.left, clientY: box.top - 40 }))];
    if (y > top && x > left) board.look({ ...board.eye, y: board.eye.y + y - top });
  }

  enter(mode) {
    this.askPanel();
    this.mode = mode;
    for (const bar of document.querySelectorAll(".drawer")) bar.hidden = bar !== mode?.bar;
    if (!mode?.turns) Object.assign(this, { chosen: null, rings: [] });
    this.opened = null;
    this.drawOverlay();
  }

  report(html) {
    this.enter(null);
    content.innerHTML = html;
    panel.hidden = !content.textContent.trim();
  }

  async loadCoverage() {
    const [found, list] = [await this.askCoverage(address("coverage")), byId("coverage")];
    if (!found || found.error) return;
    const [was, labels] = [list.value, [...new Set(found.map(([label]) => label))]];
    list.replaceChildren(list.options[0], ...labels.map((label) => new Option(label, label, false, label === was)));
    this.coverage = found;
    this.drawOverlay();
  }

  goTo(hex) {
    if (!this.grounds?.[sheetOf(hex)]) return false;
    const [x, y] = this.latticeOf(hex).centre(hex);
    this.show(sheetOf(hex));
    this.board.look({ x, y, zoom: Math.max(this.board.eye.zoom, LEAST_ZOOM) });
    this.chosen = this.mode ? this.chosen : null;
    this.tap(hex);
    return true;
  }
}

const map = new SeatMap();
map.load();

document.body.addEventListener("told", () => {
  map.load();
  map.mode?.refresh?.();
  if (map.opened) map.open(map.opened, true);
  if (byId("coverage").value) map.loadCoverage();
});
for (const button of document.querySelectorAll("[data-sheet]")) button.onclick = () => map.show(button.dataset.sheet);
byId("set-up")?.addEventListener("click", () => map.enter(new SettingUp(map)));
byId("panel-close").onclick = () => map.enter(null);
byId("layers").ontoggle = () => byId("layers").open && map.loadCoverage();
byId("coverage").onchange = () => map.drawOverlay();
byId("show-scan").onchange = ({ target }) => {
  map.scan = target.checked;
  map.ground.showScan(map.scan);
  map.board.draw();
};
byId("find").onsubmit = (event) => {
  event.preventDefault();
  const input = event.target.elements.hex;
  const hex = parseHex(input.value);
  input.setCustomValidity(hex && map.goTo(hex) ? "" : "Write a hex like 0412 or E20.");
  if (!input.reportValidity()) return;
  input.value = "";
  // Keep the keyboard up only while more hexes are expected.
  if (!map.mode) input.blur();
};
byId("find").oninput = ({ target }) => target.setCustomValidity("");

content.addEventListener("click", (event) => {
  const { open, target } = (event.target.closest("[data-open], [data-target]") ?? {}).dataset ?? {};
  if (open) map.open(open);
  if (target) map.enter(new Plotting(map, { ...event.target.closest("[data-target]").dataset }));
});
content.addEventListener("input", ({ target }) => (target.dataset.typed = "yes"));
content.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { text } = event.target.elements;
  const answer = await act("note", { hex: map.chosen, text: text.value }, newKey());
  if (answer.error) event.target.querySelector(".error").textContent = answer.error;
  else map.enter(null);
});
