// The card's row above the row that is being typed. Each cell is cut out by itself, so it lines up whatever the card's widths.
import { numbersOf, percent, placeOn, within } from "./chart_places.js";

// Pixels of the screen.
const [HEIGHT, WIDEST] = [36, 132];
const NUDGES = { left: [0, -1], right: [0, 1], up: [-1, 0], down: [1, 0] };
const form = document.querySelector("#chart");
const board = form.querySelector(".board");
const isCell = (element) => element?.name?.startsWith("c:");
const placeOf = (cell) => cell.name.split(":").slice(1).map(Number);
const add = (parent, tag, given) => parent.appendChild(Object.assign(document.createElement(tag), given));
const box = (element) => element.getBoundingClientRect();
// How far to scroll for a stretch to lie between two bounds. If it is too long, its end does.
const scrollFor = (start, end, from, to) => (end > to ? end - to : Math.min(0, Math.max(start - from, end - to)));
const cells = [...form.elements].filter(isCell);
let current = cells.find((cell) => !cell.value && !cell.placeholder) ?? cells[0];
let shown;

// A heading that is being typed is copied from the strip too.
const cellFor = (field) => {
  if (field.name === "row") return field.closest("tr").querySelector("td input");
  if (field.name === "column") return form.elements[`c:0:${field.parentNode.cellIndex - 1}`];
  return isCell(field) ? field : undefined;
};
form.addEventListener("focusin", ({ target }) => (current = cellFor(target) ?? current));

// Which line of the card goes with one of ours. `pins` are those that the owner has matched, and the rest follow the last.
const lineFor = (pins, ours) => {
  const all = Object.entries(pins).map(([at, line]) => [Number(at), line]);
  const [last, before] = all.filter(([at]) => at <= ours).reverse();
  if (!last) return Math.min(ours, all[0]?.[1] ?? ours);
  const isBackwards = before && before[1] - last[1] === last[0] - before[0];
  return last[1] + (ours - last[0]) * (isBackwards ? -1 : 1);
};

// A browser may be set to keep nothing.
const kept = (work) => {
  try {
    return work(localStorage);
  } catch {}
};

export const showStrip = async (panel, isNew) => {
  shown?.abort();
  const { signal } = (shown = new AbortController());
  const picture = panel.querySelector("img");
  if (!picture || !current) return;
  await picture.decode();
  if (signal.aborted) return;

  const isTurned = "turned" in panel.dataset;
  const turned = (pair) => (isTurned ? [pair[1], pair[0]] : pair);
  const edges = [numbersOf(panel.dataset.rows), numbersOf(panel.dataset.columns)];
  const counts = turned(edges).map((each) => each.length - 2);
  const key = `strip ${location.pathname} ${panel.dataset.seal}`;
  let pins = JSON.parse(kept((storage) => storage.getItem(key)) ?? "[{}, {}]");

  const width = current.closest("tr").querySelectorAll("td").length;
  const tools = Object.assign(document.createElement("tr"), { className: "strip" });
  add(tools, "th", { colSpan: width + 1 }).append(document.querySelector("#strip-tools").content.cloneNode(true));
  const strip = Object.assign(document.createElement("tr"), { className: "strip cuttings", ariaHidden: "true" });
  const slots = Array.from({ length: width + 1 }, (_, n) => add(strip, n ? "td" : "th"));
  for (const slot of slots) for (const className of ["heading", "cutting"]) add(slot, "canvas", { className });
  const mark = panel.querySelector(".in-hand");
  signal.addEventListener("abort", () => [tools, strip].forEach((each) => each.remove()));

  // Left, top, width and height of a place on the card, by our axes. Line -1 is its headings.
  const areaOf = (place) => {
    if (place.some((line, axis) => line < -1 || line >= counts[axis])) return undefined;
    const [[top, bottom], [left, right]] = turned(place).map((line, axis) => edges[axis].slice(line + 1, line + 3));
    return [left, top, right - left, bottom - top];
  };
  const onCard = (axis, ours) => {
    const line = lineFor(pins[axis], ours);
    return line < 0 ? Infinity : line;
  };
  const usualHeight = (picture.naturalHeight * (edges[0].at(-1) - edges[0][1])) / (edges[0].length - 2);

  const cut = (canvas, place) => {
    const area = place && areaOf(place);
    canvas.hidden = !(area?.[2] && area[3]);
    if (canvas.hidden) return;
    const [x, y, wide, high] = area.map((each, n) => each * (n % 2 ? picture.naturalHeight : picture.naturalWidth));
    const scale = Math.min(HEIGHT / usualHeight, WIDEST / wide);
    [canvas.width, canvas.height] = [Math.ceil(wide), Math.ceil(high)];
    canvas.getContext("2d").drawImage(picture, -x, -y);
    canvas.style.width = `${wide * scale}px`;
  };

  const draw = () => {
    const [row, column] = placeOf(current);
    const line = onCard(0, row);
    slots.forEach((slot, n) => {
      const across = n ? onCard(1, n - 1) : -1;
      cut(slot.firstChild, n && line < counts[0] ? [-1, across] : undefined);
      cut(slot.lastChild, [line, across]);
      slot.classList.toggle("in-hand", n === column + 1);
    });
    if (strip.nextElementSibling !== current.closest("tr")) current.closest("tr").before(tools, strip);
    const area = areaOf([line, onCard(1, column)]);
    mark.hidden = !area;
    if (area) ["left", "top", "width", "height"].forEach((side, n) => (mark.style[side] = percent(area[n])));
  };

  // The strip and the cell both, clear of the headings that stick, in what a phone's keyboard leaves of the screen.
  const reveal = () => {
    const { offsetTop, height, scale } = visualViewport;
    if (!cellFor(document.activeElement) || scale > 1.01) return;
    const pinned = form.querySelector(".pinned");
    const top = Math.max(offsetTop, box(document.querySelector(".bar")).bottom);
    const bottom = offsetTop + height - (getComputedStyle(pinned).position === "sticky" ? pinned.offsetHeight : 0);
    board.style.setProperty("--in-sight", `${bottom - top}px`);
    const cell = current.parentNode;
    const head = box(board.querySelector("thead")).height;
    board.scrollBy(
      scrollFor(box(cell).left, box(cell).right, box(cell.parentNode.firstElementChild).right + 4, box(board).right - 16),
      scrollFor(box(tools).top, box(cell).bottom, box(board).top + head + 4, box(board).top + board.clientHeight - 8),
    );
    scrollBy(0, scrollFor(box(board).top, box(cell).bottom, top, bottom - 8));
  };

  const pin = (place) => {
    placeOf(current).forEach((ours, axis) => {
      if (place && place[axis] !== lineFor(pins[axis], ours)) pins[axis][ours] = within(place[axis], 0, counts[axis] - 1);
    });
    if (!place) pins = [{}, {}];
    kept((storage) => storage.setItem(key, JSON.stringify(pins)));
    current.focus({ preventScroll: true });
    draw();
    reveal();
  };

  const on = (target, name, work) => target.addEventListener(name, work, { signal });
  on(form, "focusin", ({ target }) => {
    if (!cellFor(target)) return;
    draw();
    requestAnimationFrame(reveal);
  });
  on(visualViewport, "resize", reveal);
  // The cell keeps the focus, and a phone its keyboard.
  for (const each of [tools, strip, picture]) on(each, "mousedown", (event) => event.preventDefault());
  on(tools, "click", ({ target }) => {
    if (!target.dataset.nudge) return;
    const way = NUDGES[target.dataset.nudge];
    pin(way && placeOf(current).map((ours, axis) => lineFor(pins[axis], ours) + way[axis]));
  });
  on(picture, "click", (event) => {
    const bands = placeOn(picture, event).reverse().map((at, axis) => edges[axis].findLastIndex((edge) => edge <= at) - 1);
    if (areaOf(turned(bands)) && Math.min(...bands) >= 0) pin(turned(bands));
  });
  draw();
  if (isNew && !panel.querySelector(".alert")) current.focus();
};
