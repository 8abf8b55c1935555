// Marking a block of counters by its corners, on the sheet's front and perhaps its reverse.
import { ARROWS, follow, percent, placeOn, within } from "./chart_places.js";
import { button, loaded, read, write } from "./counter_parts.js";

const NAMES = ["top left", "top right", "bottom right", "bottom left"];
const WHOLE = [[0, 0], [1, 0], [1, 1], [0, 1]];
const LENS_SPAN = 40;
const form = document.querySelector("#block");
const { rows, columns } = form.elements;

// From a place in the block to its place in the picture, in perspective.
const projection = ([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) => {
  const [sx, sy, d] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3, (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2)];
  const [g, h] = [(sx * (y3 - y2) - sy * (x3 - x2)) / d || 0, (sy * (x1 - x2) - sx * (y1 - y2)) / d || 0];
  return (u, v) =>
    [[x0, x1, x3], [y0, y1, y3]].map(([a, b, c]) => (a + (b - a + g * b) * u + (c - a + h * c) * v) / (g * u + h * v + 1));
};
const shares = (field) => {
  const count = within(Math.round(field.value) || 1, 1, 200);
  return Array.from({ length: count + 1 }, (_, n) => n / count);
};
const cuts = (corners) => {
  if (corners.length < 4) return corners.length ? `M${corners.join("L")}` : "";
  const at = projection(corners);
  return [...shares(rows).map((v) => `M${at(0, v)}L${at(1, v)}`), ...shares(columns).map((u) => `M${at(u, 0)}L${at(u, 1)}`)].join("");
};

function marker(section, onMarked) {
  const [field, pane, paper, image, lens] = ["input", ".pane", ".paper", "img", ".lens"].map((part) => section.querySelector(part));
  const grips = NAMES.map((name) => paper.appendChild(button({ className: "grip", ariaLabel: `The ${name} corner` })));
  let corners = read(field, []);
  let zoom = 1;

  const draw = () => {
    grips.forEach((grip, n) => {
      grip.hidden = !corners[n];
      if (corners[n]) Object.assign(grip.style, { left: percent(corners[n][0]), top: percent(corners[n][1]) });
    });
    section.querySelector(".cuts").setAttribute("d", cuts(corners));
    section.querySelector("[role=status]").textContent =
      corners.length < 4 ? `Tap the block's ${NAMES[corners.length]} corner.` : "Drag the corners until the lines run between the counters.";
  };
  const set = (marked) => {
    corners = marked.map((corner) => corner.map((each) => Number(within(each, 0, 1).toFixed(5))));
    write(field, corners);
    draw();
  };
  const mark = (marked) => {
    set(marked);
    if (corners.length === 4) onMarked(corners);
  };
  const magnify = ([x, y]) => {
    const [span, side, pen] = [(LENS_SPAN * image.naturalWidth) / image.clientWidth, lens.width, lens.getContext("2d")];
    pen.clearRect(0, 0, side, side);
    pen.drawImage(image, x * image.naturalWidth - span / 2, y * image.naturalHeight - span / 2, span, span, 0, 0, side, side);
    pen.fillStyle = "#e0007a";
    pen.fillRect(side / 2 - 1, 0, 2, side);
    pen.fillRect(0, side / 2 - 1, side, 2);
    lens.classList.toggle("right", x * paper.clientWidth - pane.scrollLeft < pane.clientWidth / 2);
    lens.hidden = false;
  };

  paper.style.setProperty("--shape", image.getAttribute("width") / image.getAttribute("height"));
  paper.addEventListener("click", (event) => event.target === paper && corners.length < 4 && mark([...corners, placeOn(paper, event)]));
  grips.forEach((grip, n) => {
    grip.addEventListener("pointerdown", (event) => {
      const [start, from] = [placeOn(paper, event), corners[n]];
      const move = (pointer) => {
        set(corners.with(n, placeOn(paper, pointer).map((each, axis) => from[axis] + each - start[axis])));
        magnify(corners[n]);
      };
      move(event);
      follow(grip, event, move, () => {
        lens.hidden = true;
        mark(corners);
      });
    });
    grip.addEventListener("keydown", (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      set(corners.with(n, corners[n].map((each, axis) => each + ARROWS[event.key][axis] * (event.shiftKey ? 0.02 : 0.001))));
    });
    grip.addEventListener("keyup", (event) => ARROWS[event.key] && mark(corners));
  });
  section.querySelector("[data-whole]").addEventListener("click", () => mark(WHOLE));
  section.querySelector("[data-again]").addEventListener("click", () => set([]));
  for (const each of section.querySelectorAll("[data-zoom]")) {
    each.addEventListener("click", () => {
      const [x, y] = placeOn(paper, { clientX: pane.getBoundingClientRect().x + pane.clientWidth / 2, clientY: pane.getBoundingClientRect().y + pane.clientHeight / 2 });
      zoom = within(zoom * each.dataset.zoom, 1, 8);
      paper.style.setProperty("--zoom", zoom);
      pane.scrollTo(x * paper.clientWidth - pane.clientWidth / 2, y * paper.clientHeight - pane.clientHeight / 2);
    });
  }
  draw();
  return { draw, set };
}

await loaded;
const [frontSection, reverseSection] = form.querySelectorAll(".scan");
// What the owner has put right stays so.
let isGridTyped = false;
let isReverseMarked = Boolean(form.elements.reverse?.value);
let asked = 0;

const redraw = () => [front, reverse].forEach((each) => each?.draw());
const guess = async (corners) => {
  const mine = ++asked;
  const reply = await fetch(`${form.action}?${new URLSearchParams({ guess: 1, front: JSON.stringify(corners) })}`).catch(() => undefined);
  const grid = reply?.ok && (await reply.json());
  if (!grid || mine !== asked || isGridTyped) return;
  write(rows, grid[0]);
  write(columns, grid[1]);
};
const reverse = reverseSection && marker(reverseSection, () => (isReverseMarked = true));
const front = marker(frontSection, (corners) => {
  if (!isReverseMarked) reverse?.set([1, 0, 3, 2].map((n) => [1 - corners[n][0], corners[n][1]]));
  guess(corners);
});
frontSection.querySelector(".added").setAttribute("d", JSON.parse(form.dataset.done).map((place) => `M${place}h0.00001`).join(""));
frontSection.querySelector("[data-again]").addEventListener("click", () => (isGridTyped = isReverseMarked = false));
for (const field of [rows, columns]) {
  field.addEventListener("input", (event) => {
    isGridTyped ||= event.isTrusted;
    redraw();
  });
}
