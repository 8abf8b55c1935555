// The host's painter. Each stroke is a line of the map's text; the server says what the lines come to.
import { Board, svg } from "./board.js";
import { hexBrush, riverBrush, roadBrush } from "./brushes.js";
import { Ground, TINTED } from "./ground.js";
import { RADIUS, apart, parseHex, sheetOf } from "./lattice.js";
import { Notes, strokeOf } from "./notes.js";
import { Proposals } from "./proposals.js";
import { address, ask, page } from "./requests.js";
import { BARRIERS, hexside } from "./ways.js";

const byId = (id) => document.getElementById(id);
const [tools, size] = [byId("tools").elements, byId("size").elements];
const SCAN_WIDTH = 1000; // On the board, while it is being aligned.
const SIZE = ["low", "high", "runs", "grid"];
const DRAFT = `painter ${page.url}`;
const strokes = [];
let ground, points, isUploading;
let was; // The saved map that this page began from, by which the server tells what another tab has painted since.
let queue = Promise.resolve();

const board = new Board(byId("board"), {
  draw: (area, zoom) => (points ? drawPoints(zoom) : [ground, proposals].forEach((each) => each.draw(area, zoom))),
  tap: (x, y) => (points ? addPoint(x, y) : proposals.tap(x, y)),
  brush: () => !points && !proposals.isOpen && tools.brush.value !== "move" && ground.sheet.sized && stroke(),
});
const notes = new Notes(strokes);
const proposals = new Proposals({ board, notes, strokes, send, say, ground: () => ground, back: () => show(ground.sheet) });

function say(text, isProblem = false) {
  byId("status").textContent = text;
  byId("status").classList.toggle("error", isProblem);
}

function show(sheet) {
  const lay = (each) => each && String([each.low, each.high, each.runs, each.grid]);
  const hasMoved = points || lay(sheet) !== lay(ground?.sheet);
  [ground, points] = [new Ground(sheet), null];
  byId("ground").replaceChildren(ground.element, ...drawControl(ground));
  ground.showScan(proposals.isOpen || tools.scan?.checked);
  proposals.showExamples();
  board.bounds = ground.lattice.bounds();
  hasMoved ? board.fit(board.bounds) : board.draw();
  if (hasMoved) for (const name of sheet.sized ? SIZE : ["grid"]) size[name].value = sheet[name];
  showTicks();
  byId("save").disabled = byId("undo").disabled = !strokes.length;
  [byId("aligning").hidden, byId("painting").hidden] = [true, proposals.isOpen];
  const left = ground.lattice.block().length - ground.painted.size;
  const progress = left ? `${left.toLocaleString("en")} ${left > 1 ? "hexes are" : "hex is"} not painted.` : "Every hex is painted.";
  say(sheet.sized ? `${progress} ${strokes.length ? "Not saved yet." : "Saved."}` : "Give the map's size first.");
  const names = Object.values(sheet.labels).flat();
  byId("labels").replaceChildren(...names.map(([name]) => new Option(name)));
}

// One request at a time. `change` edits a copy of the strokes, which is kept if the server accepts it. Gives whether it did.
function send(change, save = false) {
  const seen = was; // As at the tap, so that a second tap overwrites nothing that the first has yet to show.
  queue = queue.then(async () => {
    const wanted = [...strokes];
    change(wanted);
    const sheet = await ask(address("strokes"), { strokes: wanted.join("\n"), ...(save && { save, was: seen }) });
    if (save || was === undefined) was = sheet.saved ?? was;
    if (sheet.error) return say(sheet.error.replace(/^The map, line \d+: (.)/, (_, first) => first.toUpperCase()), true);
    if (save) notes.keep(sheet, wanted);
    strokes.splice(0, Infinity, ...(save ? [] : wanted));
    show(sheet);
    return true;
  });
  return queue;
}

const picked = () => document.querySelector("[name=word]:checked");

// Who holds what at the start: a tint and a name for each side, and the line between them.
function drawControl({ lattice, sheet }) {
  const held = sheet.control.map(([, , spans]) => lattice.spans(spans));
  const areas = sheet.control.map(([id, colour], n) => {
    const [x, y] = ground.labelPoint(held[n]);
    const name = [...(tools.control?.options ?? [])].find((option) => option.value === id)?.text ?? id;
    const tint = svg("path", { class: "held", d: lattice.outline(held[n].map((hex) => lattice.axial(hex))) });
    return svg("g", { class: `side-${colour}` }, tint, svg("text", { class: "holder", x, y: y + RADIUS }, name));
  });
  return [...areas, svg("path", { class: "starting-line", d: lattice.border(held[0] ?? [], held[1] ?? []) })];
}

// The hexes that touch one another and are painted as `start` is.
function flood(start, word) {
  const { lattice, words, sheet, ways } = ground;
  const regions = { ...sheet.labels, supply: sheet.sources, control: sheet.control }[word];
  const labelled = new Map((regions ?? []).flatMap((region) => lattice.spans(region.at(-1)).map((hex) => [hex, region[0]])));
  // A region spreads over every terrain, as far as the shore. A side's also ends at another country.
  const isRegion = regions || TINTED.includes(word);
  const edges = !isRegion ? [...words.keys()] : sheet.labels[word] ? ["sea"] : ["sea", ...TINTED];
  const look = (hex) => [labelled.get(hex), ...edges.map((each) => words.get(each)?.has(hex))].join();
  const isOpen = (a, b) => !tools.stops?.checked || !ways.has(hexside(a, b), BARRIERS);
  const [found, wanted] = [new Set([start]), look(start)];
  for (const hex of found) {
    for (const next of lattice.neighbours(hex)) if (next && !found.has(next) && look(next) === wanted && isOpen(hex, next)) found.add(next);
  }
  return found;
}

function brushFor(word, kind) {
  const [{ lattice }, width] = [ground, tools.brush.value];
  if (kind === "along") return riverBrush(lattice, tools.erase.checked);
  if (kind === "across") return roadBrush(lattice, tools.erase.checked);
  if (width === "fill") return hexBrush(lattice, (hex, touched) => (touched.size ? [] : flood(hex, word)));
  return hexBrush(lattice, (hex) => lattice.within(hex, +width).map((cell) => lattice.hex(...cell)));
}

function stroke() {
  const { value: word, dataset: { kind } } = picked();
  const name = { label: tools.label, owned: tools[word] }[kind]?.value ?? "";
  const heading = tools.erase.checked ? `erase ${kind === "ground" ? "" : word}` : `${word} ${name}`;
  const brush = brushFor(word, kind);
  const trace = svg("path", { class: brush.style });
  let last;
  byId("over").append(trace);
  return (phase, point) => {
    if (phase !== "paint") {
      const places = phase === "end" ? brush.places() : [];
      if (!places.length) return trace.remove();
      return send((lines) => lines.push(strokeOf(heading, places))).then(() => trace.remove());
    }
    // A quick drag reports few points, so fill in the way between them.
    const from = last ?? point;
    const steps = Math.ceil(apart(from, point) / (RADIUS / 4)) || 1;
    for (let n = 0; n <= steps; n++) brush.touch([0, 1].map((axis) => from[axis] + ((point[axis] - from[axis]) * n) / steps));
    last = point;
    trace.setAttribute("d", brush.shape());
  };
}

function showTools() {
  const { value: word, dataset: { kind } } = picked();
  byId("label").hidden = kind !== "label";
  for (const field of document.querySelectorAll("[data-for]")) field.hidden = field.dataset.for !== word;
  byId("stopping")?.toggleAttribute("hidden", tools.brush.value !== "fill");
}

function showTicks() {
  for (const box of document.querySelectorAll("#complete input")) box.checked = ground.sheet.complete.includes(box.name);
}

const scanScale = () => SCAN_WIDTH / ground.sheet.scan.width;

async function startAligning() {
  if (!ground.sheet.sized) return say("Give the map's size first.", true);
  if (strokes.length) await send(() => {}, true);
  if (strokes.length) return;
  const { url, height, points: known } = ground.sheet.scan;
  points = [];
  for (const id of ["points", "under"]) byId(id).replaceChildren();
  byId("ground").replaceChildren(svg("image", { href: url, width: SCAN_WIDTH, height: height * scanScale() }));
  [byId("aligning").hidden, byId("painting").hidden] = [false, true];
  board.bounds = { left: 0, top: 0, right: SCAN_WIDTH, bottom: height * scanScale() };
  board.fit(board.bounds);
  for (const [hex, x, y] of known) addPoint(x * scanScale(), y * scanScale(), hex);
  say("Click the middle of a hex and type its number. Do that for three or more, far apart.");
}

function addPoint(x, y, hex = "") {
  const row = byId("point").content.firstElementChild.cloneNode(true);
  const point = { x, y, input: row.querySelector("input") };
  point.input.value = hex;
  row.querySelector("button").onclick = () => {
    points.splice(points.indexOf(point), 1);
    row.remove();
    board.draw();
  };
  points.push(point);
  byId("points").append(row);
  board.draw();
  if (!hex) setTimeout(() => point.input.focus());
}

function drawPoints(zoom) {
  const pins = points.map(({ x, y }, n) => {
    const transform = `translate(${x} ${y}) scale(${1.4 / zoom})`;
    return svg("g", { class: "turn", transform }, svg("circle", { r: 7.5 }), svg("text", { y: 3.6 }, n + 1));
  });
  byId("over").replaceChildren(...pins);
}

byId("aligning").onsubmit = async (event) => {
  event.preventDefault();
  const given = points.map(({ x, y, input }) => [input.value, x / scanScale(), y / scanScale()]);
  const sheet = await ask(address("points"), { points: JSON.stringify(given) });
  if (sheet.error) return say(sheet.error, true);
  tools.scan.checked = true;
  was = sheet.saved;
  byId("over").replaceChildren();
  show(sheet);
  byId("from-scan").open = true;
  say("The scan is aligned. Check the grid against it in the corners.");
};
const typedSize = () => Object.fromEntries(SIZE.filter((name) => size[name].value !== ground.sheet[name]).map((name) => [name, size[name].value]));
byId("size").onsubmit = async (event) => {
  event.preventDefault();
  const [low, high] = [size.low, size.high].map((input) => parseHex(input.value));
  if (![low, high].every((hex) => hex && sheetOf(hex) === page.sheet)) return say(`Write both hexes like ${size.high.placeholder}.`, true);
  // What was not changed here stays as another tab may have saved it.
  const typed = typedSize();
  await send(() => {});
  const now = { ...ground.sheet, ...typed };
  send((lines) => lines.push(`area ${now.runs} ${now.grid}: ${parseHex(now.low)}-${parseHex(now.high)}`));
  byId("size").closest("details").open = false;
};
byId("tools").onsubmit = (event) => event.preventDefault();
byId("tools").onchange = ({ target }) => {
  if (target === tools.scan) ground.showScan(target.checked);
  showTools();
};
showTools();
byId("complete")?.addEventListener("change", ({ target: { name, checked } }) => {
  send((lines) => lines.push(`${checked ? "tick" : "untick"}: ${name}`)).then(showTicks);
});
byId("align")?.addEventListener("click", startAligning);
byId("stop-aligning").onclick = () => {
  byId("over").replaceChildren();
  show(ground.sheet);
};
byId("undo").onclick = () => (proposals.isOpen ? proposals.undo() : send((lines) => lines.pop()));
byId("save").onclick = ({ detail: taps }) => taps < 2 && send(() => {}, true);
byId("upload").onsubmit = () => (isUploading = true);
addEventListener("beforeunload", (event) => strokes.length && !isUploading && event.preventDefault());
await send(() => {});

// Unsaved work outlives a reload and the upload of a scan.
const draft = JSON.parse(sessionStorage.getItem(DRAFT));
if (ground && draft?.strokes.length) {
  was = draft.was;
  await send((lines) => lines.push(...draft.strokes));
}
for (const [name, value] of Object.entries(draft?.size ?? {})) if (value) size[name].value = value;
byId("size").closest("details").open = !ground?.sheet.sized;
addEventListener("pagehide", () => ground && sessionStorage.setItem(DRAFT, JSON.stringify({ strokes, was, size: typedSize() })));
