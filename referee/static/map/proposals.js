// Terrain from the scan: the proposals over the map, and a screenful at a time to check. Only what is confirmed becomes a stroke.
import { svg } from "./board.js";
import { drawCrop, middleOf, outlineOf, toPicture } from "./crops.js";
import { RADIUS, apart, xy } from "./lattice.js";
import { strokeOf } from "./notes.js";
import { address, ask } from "./requests.js";
import { hexside } from "./ways.js";

const byId = (id) => document.getElementById(id);
const wordsOf = (kind) => [...document.querySelectorAll(`[name=word][data-kind=${kind}]`)].map((chip) => chip.value);
const GROUNDS = wordsOf("ground");
const RIVERS = ["river", "major-river"];
const UNMARKED = ["no-coast", "no-river"];
const NOT_LAND = ["sea", "left-out", undefined];
const CHOICES = { terrain: [...GROUNDS, "left-out"], coast: ["coast", "no-coast"], rivers: [...RIVERS, "no-river"] };
const HINTS = {
  terrain: "Least certain first. Tap a wrong one for the second guess, or its name for any terrain.",
  coast: "Coast is land that shows some sea. Tap a wrong one.",
  rivers: "Is there a river along the ringed hexside? Tap a wrong one.",
};
const tabs = [...document.querySelectorAll("[data-list]")];
const KINDS = tabs.map((tab) => tab.dataset.list);
const nameOf = (word) => (word === "left-out" ? "Leave out" : word[0].toUpperCase() + word.slice(1).replace("-", " "));
const count = (n) => n.toLocaleString("en");
const screenful = () => (matchMedia("(max-width: 45rem)").matches ? 8 : 18);
const dot = ([x, y], r) => `M${xy([x - r, y])}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

function byWord(proposals) {
  const found = new Map();
  for (const { place, word } of proposals) (found.get(word) ?? found.set(word, []).get(word)).push(place);
  return found;
}

function tally(word, n) {
  return Object.assign(document.createElement("span"), { className: `keyed is-${word}`, textContent: `${nameOf(word)} ${count(n)}` });
}

export class Proposals {
  // `painter` has the board, the strokes and notes, `send`, `say`, `ground()`, and `back()` to show the brushes again.
  constructor(painter) {
    Object.assign(this, { painter, isOpen: false, lists: {}, picture: new Image(), corrections: new Map() });
    this.onTap("propose", () => this.propose());
    this.onTap("confirm", async () => (await this.paint(this.shown)) && this.propose());
    this.onTap("accept", async () => (await this.paint(this.all())) && this.close());
    this.onTap("stop-reviewing", async () => (await this.paint(this.all().filter((each) => this.corrections.has(each.key)))) && this.close());
    this.onTap("close-off", () => painter.send((lines) => lines.push(strokeOf("impassable", this.leftOut))));
    for (const tab of tabs) tab.onclick = () => this.showList(tab.dataset.list);
  }

  // A second tap must not confirm a screen that the owner has yet to see.
  onTap(id, work) {
    byId(id).onclick = ({ detail: taps }) => taps < 2 && this.alone(work);
  }

  async alone(work) {
    if (this.isBusy) return;
    this.isBusy = byId("review").inert = true;
    await work().finally(() => (this.isBusy = byId("review").inert = false));
  }

  all() {
    return Object.values(this.lists).flat();
  }

  undo() {
    this.alone(async () => (await this.painter.send((lines) => lines.pop())) && this.propose());
  }

  showExamples() {
    const ground = this.painter.ground();
    const { words, ways, lattice, sheet, painted } = ground;
    const sizes = [...GROUNDS.map((word) => [word, words.get(word)?.size]), ...RIVERS.map((word) => [word, ways.words.get(word)?.size])];
    byId("examples").replaceChildren(...sizes.filter(([, n]) => n).map((each) => tally(...each)));
    const [noted, matrix] = [this.painter.notes.read(sheet)["left-out"], sheet.scan?.fit && toPicture(ground)];
    const isOff = ([u, v]) => {
      const [x, y] = [matrix.a * u + matrix.c * v + matrix.e, matrix.b * u + matrix.d * v + matrix.f];
      return x < 0 || y < 0 || x >= sheet.scan.width || y >= sheet.scan.height;
    };
    this.leftOut = matrix ? lattice.block().filter((hex) => !painted.has(hex) && (noted.has(hex) || isOff(lattice.centre(hex)))) : [];
    byId("closing").hidden = !this.leftOut.length || painted.size + this.leftOut.length < lattice.block().length;
    byId("close-off").textContent = `Make the ${count(this.leftOut.length)} left out impassable`;
  }

  async read() {
    const { strokes, notes, say, ground } = this.painter;
    const noted = Object.entries(notes.read(ground().sheet)).map(([word, places]) => [word, [...places].join(" ")]);
    say("Looking at the scan…");
    for (;;) {
      const answer = await ask(address("proposals"), { strokes: strokes.join("\n"), errand: this.errand ?? "", ...Object.fromEntries(noted) });
      this.errand = answer.errand;
      byId("reading").hidden = !("done" in answer);
      if (!("done" in answer)) return answer;
      byId("reading").value = answer.done;
      say(`${answer.doing || "Starting"}…`);
    }
  }

  async propose() {
    const { send, say, ground } = this.painter;
    // Strokes that are on their way are examples too, and another tab may have changed the scan.
    if (!this.isOpen && !(await send(() => {}))) return;
    const answer = await this.read();
    if (!answer.error) {
      this.picture.src = ground().sheet.scan.url;
      await this.picture.decode().catch(() => (answer.error = "The scan did not load. Check the Wi-Fi and try again."));
    }
    if (answer.error) {
      this.close();
      return say(answer.error, true);
    }
    const read = (kind) => ([place, word, other]) => ({ kind, key: `${kind} ${place}`, place, word, other, ...this.corrections.get(`${kind} ${place}`) });
    this.lists = Object.fromEntries(KINDS.map((kind) => [kind, answer.lists[kind].map(read(kind))]));
    this.remarks = KINDS.includes("rivers") ? answer.remarks.join(" ") : "";
    if (!this.all().length) {
      this.close();
      return say(`There is nothing left to propose. ${this.remarks} ${this.painter.strokes.length ? "Not saved yet." : ""}`);
    }
    if (!this.isOpen) this.toggle(true);
    this.showList([this.kind, ...KINDS].find((kind) => this.lists[kind]?.length));
  }

  toggle(isOpen) {
    const { board, back } = this.painter;
    this.isOpen = byId("save").hidden = isOpen;
    byId("review").hidden = byId("confirm").hidden = !isOpen;
    back();
    board.fit(board.bounds);
    byId(isOpen ? "confirm" : "propose").focus();
  }

  close() {
    [this.lists, this.shown, this.kind] = [{}, [], null];
    if (this.isOpen) this.toggle(false);
  }

  // One stroke, so that one Undo takes it back. What has been painted meanwhile, in any tab, stays as it is.
  async paint(proposals) {
    const { send, ground } = this.painter;
    if (!(await send(() => {}))) return false;
    const { painted, words, ways, lattice } = ground();
    // A card that names both a hex's terrain and its coast confirms both.
    const places = new Set(proposals.map(({ place }) => place));
    const confirmed = new Set([...proposals, ...this.lists.coast.filter(({ place, word }) => word === "coast" && places.has(place))]);
    const proposed = new Map(this.lists.terrain.map((each) => [each.place, each]));
    const isLand = (hex) => (painted.has(hex) ? !words.get("sea")?.has(hex) : !NOT_LAND.includes(proposed.get(hex)?.word));
    const isFree = ({ kind, place }) => (kind === "terrain" ? !painted.has(place) : place.split("/").every(isLand) && !ways.has(place, RIVERS));
    const free = [...confirmed].filter((each) => isFree(each) && each.place.split("/").every((hex) => lattice.hex(...lattice.axial(hex))));
    const beneath = free.filter(({ word, place }) => word === "coast" && !painted.has(place)).map(({ place }) => proposed.get(place));
    // Coast comes last, since it would make an unpainted hex clear.
    const lines = [...byWord(new Set([...beneath, ...free]))].sort(([a], [b]) => (a === "coast") - (b === "coast"));
    if (lines.length && !(await send((strokes) => strokes.push(lines.map((each) => strokeOf(...each)).join("\n"))))) return false;
    for (const { key } of confirmed) this.corrections.delete(key);
    return true;
  }

  showList(kind) {
    this.kind = kind;
    this.shown = this.lists[kind].slice(0, screenful());
    for (const tab of tabs) {
      const { length } = this.lists[tab.dataset.list];
      tab.setAttribute("aria-pressed", tab.dataset.list === kind);
      [tab.disabled, tab.lastElementChild.textContent] = [!length, count(length)];
    }
    byId("hint").textContent = HINTS[kind];
    byId("cards").replaceChildren(...this.shown.map((each) => this.card(each)));
    byId("confirm").textContent = this.shown.length > 1 ? `Confirm these ${this.shown.length}` : "Confirm this one";
    byId("review").parentElement.scrollTop = 0;
    this.painter.say(`${this.remarks} ${this.painter.strokes.length ? "Not saved yet." : ""}`.trim());
    this.showOnMap();
  }

  showOnMap() {
    const marked = [...byWord(this.all())].filter(([word]) => !UNMARKED.includes(word));
    byId("legend").replaceChildren(...marked.map(([word, { length }]) => tally(word, length)));
    this.painter.board.draw();
  }

  card(proposal) {
    const card = byId("card").content.firstElementChild.cloneNode(true);
    const [button, select, verdict] = ["button", "select", ".verdict span"].map((part) => card.querySelector(part));
    const { kind, place } = proposal;
    const [beneath, shore] = [this.lists.terrain, this.lists.coast].map((list) => list.find((each) => each.place === place));
    const show = () => {
      select.value = proposal.word;
      verdict.className = `keyed is-${proposal.word}`;
      const isBoth = shore?.word === "coast" && !NOT_LAND.includes(beneath?.word);
      verdict.textContent = isBoth ? `${nameOf(beneath.word)}, coast` : nameOf(proposal.word);
      card.querySelector(".other").textContent = `⇄ ${nameOf(proposal.other)}`;
      card.classList.toggle("corrected", this.corrections.has(proposal.key));
      button.ariaLabel = `Change ${place} to ${nameOf(proposal.other)}`;
    };
    const correct = (word) => {
      this.corrections.set(proposal.key, { word, other: proposal.word });
      Object.assign(proposal, this.corrections.get(proposal.key));
      show();
      this.showOnMap();
    };
    select.append(...CHOICES[kind].map((word) => new Option(nameOf(word), word)));
    select.ariaLabel = `What ${place} is`;
    select.onchange = () => correct(select.value);
    button.onclick = ({ detail: taps }) => taps < 2 && correct(proposal.other);
    card.querySelector(".number").textContent = place;
    drawCrop(card.querySelector("canvas"), this.picture, this.painter.ground(), place);
    show();
    return card;
  }

  // Brings what is proposed there to the head of its list.
  tap(x, y) {
    const { lattice } = this.painter.ground();
    const hex = this.isOpen && !this.isBusy && lattice.at(x, y);
    if (!hex) return;
    const sides = lattice.neighbours(hex).filter(Boolean).map((next) => hexside(hex, next));
    const near = sides.filter((side) => apart(middleOf(lattice, side), [x, y]) < 0.4 * RADIUS);
    const there = this.all().filter(({ place }) => place === hex || near.includes(place));
    const found = there.find(({ kind }) => kind === "rivers") ?? there.find(({ kind }) => kind === this.kind) ?? there[0];
    if (!found) return;
    this.lists[found.kind] = [found, ...this.lists[found.kind].filter((each) => each !== found)];
    this.showList(found.kind);
  }

  draw({ left, top, right, bottom }) {
    const { lattice } = this.painter.ground();
    const near = (places) => places.map((place) => [place, middleOf(lattice, place)]).filter(([, [x, y]]) => x > left && x < right && y > top && y < bottom);
    const sign = (word, [place, middle]) => {
      if (word === "left-out") return `M${xy(middle)}m-3-3l6 6m0-6l-6 6`;
      if (RIVERS.includes(word)) return `M${lattice.ends(...place.split("/")).map(xy).join("L")}`;
      return dot(middle, word === "coast" ? 5.4 : 3.2);
    };
    const marked = [...byWord(this.all())].filter(([word]) => !UNMARKED.includes(word));
    const paths = [...marked, ["left-out", this.leftOut]].map(([word, places]) =>
      svg("path", { class: `proposed is-${word}`, d: near(places).map((each) => sign(word, each)).join("") }),
    );
    const outlines = (this.shown ?? []).map(({ place }) => outlineOf(lattice, place));
    byId("under").replaceChildren(...paths, svg("path", { class: "in-review", d: outlines.join("") }));
  }
}
