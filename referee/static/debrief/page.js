// Plays a finished game. It is inlined into the page with all that it imports, and must work with no server.
import { TRUTH, changesBetween, data, pictureAt } from "./pictures.js";
import { Stage } from "./stage.js";

const byId = (id) => document.getElementById(id);
const { frames } = data;
const LAST = frames.length - 1;
const MOST_LISTED = 300;
const [GLIDE_MS, REST_MS, LETTER_MS, LONGEST_READ_MS] = [900, 450, 22, 3500];
const byName = new Intl.Collator("en", { numeric: true }).compare;
const strays = new Set(data.strays);
let [step, viewer] = [0, TRUTH];
let picture, playing;

function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const badge = (text) => (text ? [" ", make("span", { className: "badge" }, text)] : []);
const when = (frame) => `Turn ${frame.turn}, ${frame.phase}`;
const isHeard = (hearers) => viewer === TRUTH || !hearers || hearers.includes(viewer);
const nameOf = (id) => data.viewers[id]?.[0] ?? id;

function tell(frame) {
  byId("when").replaceChildren(`${step + 1} of ${frames.length} · ${when(frame)}`, ...badge(frame.correction && "correction"));
  const line = ([text, style, hearers]) => {
    const only = hearers && `${hearers.map(nameOf).join(", ")} only`;
    return make("p", { className: isHeard(hearers) ? style : "unheard" }, text, ...badge(only));
  };
  const misses = frame.nearMisses.map(([text]) => make("p", {}, text, ...badge("near miss")));
  byId("lines").replaceChildren(...misses, ...frame.lines.map(line));
  byId("story").scrollTop = 0;
}

function list() {
  const wanted = byId("find-unit").value.trim().toLowerCase();
  const changed = (step && frames[step].pieces[viewer]) || {};
  const isListed = (piece) => (wanted ? `${piece.name} ${piece.hex}`.toLowerCase().includes(wanted) : viewer === TRUTH || piece.side !== data.viewers[viewer][1]);
  const isUnknown = (piece) => piece.style === "unknown";
  const pieces = [...picture.values()].filter(isListed);
  pieces.sort((a, b) => (b.id in changed) - (a.id in changed) || isUnknown(a) - isUnknown(b) || a.side - b.side || byName(a.name, b.name));
  const rows = pieces.slice(0, MOST_LISTED).map(({ id, side, name, hex, hits, style }) => {
    const notes = [strays.has(hex) && "beyond this map", hits && `${hits} hit${hits > 1 ? "s" : ""}`, style === "ghost" && "last known"];
    const text = [name, !name.endsWith(` ${hex}`) && hex, ...notes].filter(Boolean).join(" · ");
    return make("li", { className: `side-${side} ${id in changed ? "changed" : ""}` }, text, ...badge(style === "unknown" && "unseen"));
  });
  if (pieces.length > MOST_LISTED) rows.push(make("li", {}, `And ${pieces.length - MOST_LISTED} more: find them by name or hex.`));
  byId("units").replaceChildren(...(rows.length ? rows : [make("li", {}, "None.")]));
  byId("known").textContent = viewer === TRUTH ? "All units" : `What ${nameOf(viewer)} knew`;
}

// The last result in a hex is its outcome.
function flashesOf(frame) {
  const misses = frame.nearMisses.map(([, hex]) => [hex, "Near miss", "near-miss"]);
  const results = frame.lines.filter(([, , hearers]) => isHeard(hearers)).map(([text, , , hex]) => [hex, text, ""]);
  return [...new Map([...misses, ...results].filter(([hex]) => hex).map((flash) => [flash[0], flash])).values()];
}

// Gives the milliseconds that the step needs to be seen and read.
function show(wanted, isAnimated = false) {
  step = Math.min(LAST, Math.max(0, wanted));
  const frame = frames[step];
  const speed = Number(byId("speed").value);
  const before = step ? pictureAt(viewer, step - 1) : null;
  picture = pictureAt(viewer, step);
  const changes = before ? changesBetween(before, picture, frame.routes, viewer) : [];
  const flashes = flashesOf(frame);
  byId("step").value = step;
  byId("turn").value = frame.turn;
  for (const button of byId("viewers").children) button.setAttribute("aria-pressed", button.dataset.viewer === viewer);
  tell(frame);
  list();
  stage?.show(picture, changes, flashes, isAnimated ? GLIDE_MS / speed : 0);
  const letters = frame.lines.filter(([, style]) => ["result", "plain", "message"].includes(style)).reduce((sum, [text]) => sum + text.length, 0);
  return (REST_MS + (changes.length || flashes.length ? GLIDE_MS : 0) + Math.min(LONGEST_READ_MS, letters * LETTER_MS)) / speed;
}

function pause() {
  clearTimeout(playing);
  playing = null;
  byId("play").textContent = "Play";
  byId("story").ariaLive = "polite";
}

// It rests at the end of a turn, unless the whole game was asked for.
function play(isWholeGame = false) {
  const advance = () => {
    const ms = show(step + 1, true);
    const goesOn = step < LAST && (isWholeGame || frames[step + 1].turn === frames[step].turn);
    if (goesOn) playing = setTimeout(advance, ms);
    else pause();
  };
  if (step === LAST) show(0);
  byId("play").textContent = "Pause";
  byId("story").ariaLive = "off";
  advance();
}

function go(wanted, isAnimated) {
  pause();
  show(wanted, isAnimated);
}

function visit(button) {
  viewer = button.dataset.viewer ?? viewer;
  byId("theatre").scrollIntoView();
  go(Number(button.dataset.step), true);
}

function findIn(hex) {
  byId("find-unit").value = hex && [...picture.values()].some((piece) => piece.hex === hex) ? hex : "";
  list();
}

const stage = byId("stage") && new Stage(findIn);

frames.forEach((frame, n) => {
  const marks = frame.nearMisses.map(([text]) => `Near miss: ${text}`);
  if (frame.overrides.length) marks.push(...frame.overrides);
  else if (frame.correction && frame.lines.length) marks.push(`Correction: ${frame.lines[0][0]}`);
  for (const text of marks) byId("marks").appendChild(make("button", { className: "moment" }, `${when(frame)}. ${text}`)).dataset.step = n;
});
if (!byId("marks").children.length) byId("marks").append("There were none.");

for (const button of document.querySelectorAll(".moment")) button.onclick = () => visit(button);
for (const button of byId("viewers").children) button.onclick = () => ((viewer = button.dataset.viewer), show(step));
byId("watch").onclick = () => (byId("theatre").scrollIntoView(), go(0), play(true));
byId("play").onclick = () => (playing ? pause() : play());
byId("back").onclick = () => go(step - 1);
byId("next").onclick = () => go(step + 1, true);
byId("step").oninput = () => go(Number(byId("step").value));
byId("turn").onchange = () => go(frames.findIndex((frame) => frame.turn === Number(byId("turn").value)));
byId("find-unit").oninput = list;
addEventListener("keydown", (event) => {
  const button = { ArrowLeft: "back", ArrowRight: "next" }[event.key];
  if (button && !event.altKey && !event.target.closest("input, select, #board")) byId(button).click();
});
show(0);
