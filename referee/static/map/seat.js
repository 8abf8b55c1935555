// A seat's map. News from the server redraws the pieces, and leaves the eye and any half-entered path alone.
import { Board, svg } from "./board.js";
import { Ground } from "./ground.js";
import { parseHex, sheetOf } from "./lattice.js";
import { Plotting, SettingUp } from "./modes.js";
import { drawArrows, drawCourse, drawFront, drawLit, drawPiles, drawRings, drawSending, drawTracing, readPile } from "./pieces.js";
import { act, address, latest, move, newKey, page } from "./requests.js";

const byId = (id) => document.getElementById(id);
const [panel, content] = [byId("panel"), byId("panel-content")];
const RETRY_MS = 3000;
const [LEAST_ZOOM, USUAL_ZOOM, NEAR_ZOOM] = [2.2, 2.6, 3.6];

function remembered() {
  try {
    return JSON.parse(sessionStorage.getItem(page.memory)) ?? {};
  } catch {
    return {};
  }
}

// Like replaceChildren, but what stays is left alone, and so is not laid out again.
function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  children.reduceRight((next, child) => (child.isConnected ? child : parent.insertBefore(child, next)), null);
}

class SeatMap {
  constructor() {
    Object.assign(this, { eyes: {}, ...remembered(), drawn: {}, coverage: [], version: "", keys: new Map() });
    Object.assign(this, { askPicture: latest(), askPanel: latest(), askCoverage: latest(), tapping: Promise.resolve() });
    this.board = new Board(byId("board"), { draw: (...view) => this.draw(...view), tap: (x, y) => this.tap(this.hexAt(x, y)) });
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

  // A map that is out of sight catches up when it is next shown.
  follow(seq = this.latest) {
    this.latest = seq;
    if (byId("map-frame").hidden || seq <= this.wanted) return;
    this.wanted = seq;
    this.load();
    this.mode?.refresh?.();
    if (this.opened && !this.sending) this.open(this.opened, true);
    if (byId("coverage").value) this.loadCoverage();
  }

  async load() {
    const picture = await this.askPicture(address("picture", { have: this.version }));
    if (!picture) return;
    if (picture.error) {
      byId("caption").textContent = picture.error;
      return picture.lost && setTimeout(() => this.load(), RETRY_MS);
    }
    const [wasLit, known] = [this.picture?.lit, this.everything];
    Object.assign(this, { picture, version: picture.version, everything: picture.piles.map(readPile) });
    const teammates = new Set(picture.teammates);
    for (const pile of this.everything) pile.isTeammates = pile.side === +page.colour && teammates.has(pile.hex);
    // What was sent is now in the picture, if it was taken.
    if (picture.seq >= this.sent?.seq) this.sent = null;
    this.front = null;
    byId("set-up")?.querySelector("span").replaceChildren(picture.unplaced ? ` (${picture.unplaced})` : "");
    if (picture.sheets) {
      this.grounds = Object.fromEntries(Object.entries(picture.sheets).map(([name, sheet]) => [name, new Ground(sheet)]));
    }
    const isHeld = (sheet) => this.everything.some((pile) => sheetOf(pile.hex) === sheet);
    this.show(this.sheet ?? Object.keys(this.grounds).find(isHeld) ?? "numbered");
    if (picture.lit !== wasLit && document.querySelector(".table-view")) this.present(picture.lit);
    if (page.follows && known) this.showContact(known);
    this.showAsked();
  }

  // Against the computer, a new contact is brought out from under the hint and the news, or from beyond the edge.
  showContact(known) {
    const isContact = (pile) => pile.side !== +page.colour && pile.style !== "ghost";
    const isNew = (pile) => !known.some((each) => isContact(each) && each.hex === pile.hex);
    const contact = this.piles.find((pile) => isContact(pile) && isNew(pile));
    if (!contact || this.mode) return;
    const { eye, frame } = this.board;
    const [x, y] = this.ground.lattice.centre(contact.hex);
    const near = (at, to, pixels) => Math.min(to + pixels / eye.zoom, Math.max(to - pixels / eye.zoom, at));
    this.board.look({ ...eye, x: near(eye.x, x, frame.clientWidth / 2 - 90), y: near(eye.y, y, Math.max(0, frame.clientHeight / 2 - 210)) });
  }

  show(sheet) {
    if (sheet === this.sheet && this.board.eye) this.eyes[sheet] = this.board.eye;
    this.sheet = sheet;
    const { board, ground, ground: { lattice } } = this;
    this.piles = this.everything.filter((pile) => sheetOf(pile.hex) === sheet);
    if (byId("ground").firstChild !== ground.element) {
      byId("ground").replaceChildren(ground.element);
      byId("show-scan").checked = this.scan ?? ground.sheet.begins_scanned;
      ground.showScan(byId("show-scan").checked);
    }
    byId("caption").textContent = ground.sheet.caption;
    byId("show-scan").closest("label").hidden = !ground.sheet.scan?.fit;
    for (const button of document.querySelectorAll("[data-sheet]")) button.hidden = button.dataset.sheet === sheet;
    const held = this.piles.map((pile) => pile.hex);
    board.bounds = lattice.bounds([ground.sheet.low, ground.sheet.high, ...held]);
    const framed = held.filter((hex) => !this.picture.strays.includes(hex));
    const command = this.piles.filter((pile) => pile.side === +page.colour && !pile.isTeammates && framed.includes(pile.hex));
    if (this.eyes[sheet]) board.look(this.eyes[sheet]);
    else if (this.picture.teammates.length && command.length) this.frame(command.map((pile) => pile.hex));
    else if (framed.length) this.frame(framed);
    else if (!ground.sheet.sized && ground.names.size) this.frame([...ground.names.values()].flatMap((hexes) => [...hexes]));
    else board.fit(ground.sheet.sized ? board.bounds : lattice.bounds([lattice.name(10, 10)]), 0, USUAL_ZOOM);
    this.drawOverlay();
  }

  // Where the counters do not all fit, begin among those that can move, or else one's own.
  frame(held) {
    const { board, ground: { lattice } } = this;
    const bounds = lattice.bounds(held);
    board.fit(bounds, LEAST_ZOOM, USUAL_ZOOM);
    if (board.zoomFor(bounds) >= LEAST_ZOOM) return board.keepWithin();
    const own = this.piles.filter((pile) => pile.side === +page.colour && !pile.isTeammates && held.includes(pile.hex));
    const likeliest = [own.filter((pile) => pile.canMove), own].find((piles) => piles.length) ?? [];
    const centres = likeliest.map((pile) => lattice.centre(pile.hex));
    const [x, y] = [0, 1].map((n) => centres.map((centre) => centre[n]).sort((a, b) => a - b)[centres.length >> 1]);
    if (centres.length) board.look({ x, y, zoom: LEAST_ZOOM });
  }

  // Nobody pans a television: it shows all the counters, or those around the last result if they would be too small.
  present(lit) {
    const isLit = lit && this.grounds[sheetOf(lit)];
    if (isLit) this.show(sheetOf(lit));
    const { board, ground: { lattice } } = this;
    const held = this.piles.map((pile) => pile.hex).filter((hex) => !this.picture.strays.includes(hex));
    if (!held.length && !isLit) return;
    const bounds = lattice.bounds(isLit ? [...held, lit] : held);
    board.fit(bounds, 0, NEAR_ZOOM);
    if (!isLit || board.eye.zoom >= USUAL_ZOOM) return;
    const [x, y] = lattice.centre(lit);
    board.look({ x, y, zoom: NEAR_ZOOM });
    board.keepWithin();
  }

  draw(area, zoom) {
    const sight = JSON.stringify([area, zoom]);
    if (this.ground.sight !== sight) this.ground.draw(area, zoom);
    this.ground.sight = sight;
    arrange(byId("piles"), drawPiles(this.ground.lattice, this.piles, area, zoom));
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
    if (this.front?.sheet !== sheet) this.front = { sheet, paths: drawFront(lattice, sheet, picture.front) };
    byId("under").replaceChildren(
      ...this.front.paths,
      picture.lit && sheetOf(picture.lit) === sheet ? drawLit(lattice, picture.lit) : "",
      ...drawArrows(lattice, sheet, picture.arrows),
      ...drawTracing(lattice, sheet, this.drawn),
      ...drawRings(lattice, sheet, covered, "coverage"),
      ...drawRings(lattice, sheet, picture.patrols, "patrol"),
      ...drawRings(lattice, sheet, this.drawn.rings ?? [], "reach"),
      ...picture.courses.map(([side, hexes]) => drawCourse(lattice, sheet, hexes, `under-way side-${side}`)),
    );
    const chosen = this.chosen && sheetOf(this.chosen) === sheet ? [this.chosen] : [];
    byId("over").replaceChildren(
      svg("path", { class: "chosen", d: lattice.sides(chosen) }),
      mode?.turns ? drawCourse(lattice, sheet, [mode.order.from, ...mode.hexes], mode.isRefused ? "refused" : "", mode.turns) : "",
      this.sent?.pile ? drawSending(lattice, this.sent.pile, this.sent.hex) : "",
    );
  }

  tap(hex) {
    byId("layers").open = false;
    if (this.mode) return hex && this.mode.tap(hex);
    // A quick thumb is ahead of the laptop, so each tap waits for the answer to the last.
    if (hex && hex === this.awaited) return;
    this.awaited = hex;
    const next = async () => {
      await this.choose(hex);
      if (this.awaited === hex) this.awaited = undefined;
    };
    this.tapping = this.tapping.then(next, next);
  }

  choose(hex) {
    if (this.sending) return;
    if (!hex || hex === this.chosen) return this.enter(null);
    const moving = this.drawn.reach?.[hex] === undefined ? undefined : { ...this.drawn, from: this.chosen, hex };
    const isTogether = content.querySelector("[data-together][aria-pressed=true]");
    // A tap on another stack of one's own takes that one up, and the panel offers to join it.
    const isOwn = this.piles.some((pile) => pile.hex === hex && pile.canMove);
    if (moving && (isTogether || !isOwn)) return this.move(moving, Boolean(isTogether));
    return this.open(address("hex", { at: hex }), false, moving);
  }

  // The same request keeps its key, so that one whose answer was lost acts once if it is made again.
  async send(request, name, anyway = false) {
    if (this.sending) return;
    const id = `${this.latest} ${name} ${anyway}`;
    if (!this.keys.has(id)) this.keys.set(id, newKey());
    this.sending = true;
    document.body.classList.add("htmx-request");
    const answer = await request(this.keys.get(id), anyway);
    document.body.classList.remove("htmx-request");
    this.sending = false;
    this.sent = answer.error ? null : this.sent && { ...this.sent, seq: answer.seq };
    if (!answer.error) return this.enter(null);
    showRefusal(content.querySelector(".error"), answer.error);
    const overruling = content.querySelector("[data-anyway]");
    Object.assign(overruling, { hidden: !answer.overridable, onclick: () => this.send(request, name, true) });
    this.drawOverlay();
  }

  move({ units, from, hex }, isTogether) {
    const fields = { units, hex, ...(isTogether && { together: 1 }) };
    this.sent = { hex, pile: this.piles.find((pile) => pile.hex === from && pile.canMove) };
    this.drawOverlay();
    return this.send((key, anyway) => move(fields, key, anyway), JSON.stringify(fields));
  }

  async open(url, isNews = false, joining = undefined) {
    // Until it is answered, no tap may move the stack that was open.
    if (!isNews) Object.assign(this, { drawn: {}, opened: url });
    const answer = await this.askPanel(url);
    if (!answer || (isNews && (answer.lost || content.querySelector("input[name=text]")?.dataset.typed))) return;
    if (answer.error && isNews) return this.enter(null);
    const unfolded = isNews && content.querySelector("details[open]");
    const wasTogether = isNews && content.querySelector("[data-together][aria-pressed=true]");
    if (answer.error) content.textContent = answer.error;
    else content.innerHTML = answer.html;
    if (unfolded) content.querySelector("details")?.setAttribute("open", "");
    if (wasTogether) content.querySelector("[data-together]")?.click();
    const join = joining && content.querySelector("[data-join]");
    if (join) Object.assign(join, { hidden: false, textContent: `Bring ${joining.name} here`, onclick: () => this.move(joining) });
    const { hex, drawn = "{}" } = content.firstElementChild?.dataset ?? {};
    Object.assign(this, { opened: url, chosen: hex, drawn: JSON.parse(drawn) });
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
    if (!mode?.turns) Object.assign(this, { chosen: null, drawn: {} });
    this.opened = null;
    this.drawOverlay();
  }

  async loadCoverage() {
    const [found, list] = [await this.askCoverage(address("coverage")), byId("coverage")];
    if (!found || found.error) return;
    const [was, labels] = [list.value, [...new Set(found.map(([label]) => label))]];
    list.replaceChildren(list.options[0], ...labels.map((label) => new Option(label, label, false, label === was)));
    this.coverage = found;
    this.drawOverlay();
  }

  // The page's address may point at a hex, as a message does.
  showAsked() {
    const hex = parseHex(new URLSearchParams(location.search).get("at") ?? "");
    if (!hex || !this.grounds) return;
    history.replaceState(history.state, "", location.pathname);
    this.enter(null);
    this.goTo(hex);
  }

  goTo(hex) {
    if (!this.grounds?.[sheetOf(hex)]) return false;
    const [x, y] = this.latticeOf(hex).centre(hex);
    this.show(sheetOf(hex));
    this.board.look({ x, y, zoom: Math.max(this.board.eye.zoom, LEAST_ZOOM) });
    // A typed hex is looked at. It moves nothing, unless a path or a set-up is being entered.
    if (!this.mode) this.enter(null);
    this.tap(hex);
    return true;
  }
}

const map = new SeatMap();
map.follow(+document.querySelector("main").dataset.seq);

document.addEventListener("news", ({ detail }) => map.follow(detail));
document.addEventListener("map-placed", () => {
  // A form that has come up over the map takes the panel's place.
  if (document.querySelector("main").dataset.map === "under") map.enter(null);
  map.follow();
  requestAnimationFrame(() => map.showAsked());
});
// After Done the panel would cover the news of what follows.
document.addEventListener("submit", ({ target }) => target.elements.ending && map.enter(null));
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
  const { act: action, values } = event.target.closest("[data-act]")?.dataset ?? {};
  const together = event.target.closest("[data-together]");
  if (together) together.ariaPressed = together.ariaPressed !== "true";
  if (action) map.send((key, anyway) => act(action, JSON.parse(values), key, anyway), action + values);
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
