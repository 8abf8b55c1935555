// Drawing a box around each rating on one enlarged counter. This browser remembers the boxes of each type of unit.
import { ARROWS, follow, percent, placeOn, within } from "./chart_places.js";
import { loaded, made } from "./counter_parts.js";

const LEAST = 0.06;
await loaded;
const form = document.querySelector("#marks");
const [stage, image, flip, remove] = [".enlarged", "img", "[data-flip]", "[data-remove]"].map((part) => form.querySelector(part));
const radios = [...form.querySelectorAll("[name=column]")];
const counters = JSON.parse(form.dataset.counters);
const hasBacks = counters.some((faces) => faces[1]);
const keys = [`marks ${form.dataset.rules} ${form.dataset.type}`, `marks ${form.dataset.rules}`];
// A browser may be set to keep nothing.
const kept = (work) => {
  try {
    return work(localStorage);
  } catch {}
};

// A type that has no boxes yet starts with the last ones drawn.
const remembered = kept((storage) => JSON.parse(storage[keys[0]] ?? storage[keys[1]])) ?? {};
const marks = Object.fromEntries(
  radios.map(({ value }) => [value, remembered[value]]).filter(([, mark]) => mark && (hasBacks || !mark.isBack)),
);
let shown = Math.max(0, counters.findIndex((faces) => faces.includes(Object.values(marks)[0]?.face)));
let isBack = false;
const current = () => radios.find((radio) => radio.checked);

function draw() {
  const { value, dataset } = current();
  const address = form.dataset.picture.replace("FACE", counters[shown][Number(isBack)]);
  if (image.getAttribute("src") !== address) image.src = address;
  stage.querySelectorAll("div").forEach((each) => each.remove());
  for (const radio of radios) {
    const mark = marks[radio.value];
    radio.parentNode.classList.toggle("marked", Boolean(mark));
    if (mark && radio.closest("details")) radio.closest("details").open = true;
    if (mark?.isBack !== isBack) continue;
    const [left, top, right, bottom] = mark.box;
    const box = stage.appendChild(made("div", { className: radio.checked ? "current" : "" }));
    Object.assign(box.style, { left: percent(left), top: percent(top), width: percent(right - left), height: percent(bottom - top) });
    box.append(made("b", { textContent: radio.dataset.label }));
  }
  current().closest(".leading")?.scrollTo({ left: current().parentNode.offsetLeft - 60 });
  form.querySelector(".prompt").textContent = `Drag ${marks[value] ? "anew" : "a box"} around ${dataset.label}`;
  flip.textContent = isBack ? "Show the front" : "Show the back";
  flip.hidden = !hasBacks;
  remove.disabled = !marks[value];
  form.querySelector(".primary").disabled = !Object.keys(marks).length;
  form.elements.marks.value = JSON.stringify(marks);
}
function keep() {
  kept((storage) => keys.forEach((key) => (storage[key] = JSON.stringify(marks))));
  draw();
}
function put(box) {
  marks[current().value] = { face: counters[shown][Number(isBack)], isBack, box: box.map((each) => within(each, 0, 1)) };
}
// On to a counter that has the face that is being looked at.
function step(by) {
  do shown = (shown + by + counters.length) % counters.length;
  while (!counters[shown][Number(isBack)]);
}
function turn(toBack) {
  isBack = toBack;
  if (!counters[shown][Number(isBack)]) step(1);
  draw();
}
const isUsable = ([left, top, right, bottom]) => Math.min(right - left, bottom - top) >= LEAST;

stage.addEventListener("pointerdown", (event) => {
  const [x, y] = placeOn(stage, event);
  const { value } = current();
  const before = marks[value];
  const move = (pointer) => {
    const [u, v] = placeOn(stage, pointer);
    put([Math.min(x, u), Math.min(y, v), Math.max(x, u), Math.max(y, v)]);
    draw();
  };
  move(event);
  follow(stage, event, move, () => {
    if (isUsable(marks[value].box)) {
      const next = radios.slice(radios.indexOf(current())).find((radio) => !marks[radio.value] && !radio.closest("details"));
      if (next && !before) next.checked = true;
      return keep();
    }
    // A tap picks the box under it.
    if (before) marks[value] = before;
    else delete marks[value];
    const isUnder = (mark) => mark?.isBack === isBack && mark.box[0] <= x && x <= mark.box[2] && mark.box[1] <= y && y <= mark.box[3];
    (radios.find((radio) => isUnder(marks[radio.value])) ?? current()).checked = true;
    draw();
  });
});
stage.addEventListener("keydown", (event) => {
  const way = ARROWS[event.key];
  if (!way) return;
  event.preventDefault();
  const box = marks[current().value]?.box ?? [0.4, 0.4, 0.6, 0.6];
  const moved = box.map((each, n) => within(each + (event.shiftKey && n < 2 ? 0 : way[n % 2] * 0.02), 0, 1));
  if (isUsable(moved)) put(moved);
  keep();
});
form.addEventListener("change", () => turn(marks[current().value]?.isBack ?? isBack));
flip.addEventListener("click", () => turn(!isBack));
remove.addEventListener("click", () => {
  delete marks[current().value];
  keep();
});
for (const each of form.querySelectorAll("[data-step]")) {
  each.addEventListener("click", () => {
    step(Number(each.dataset.step));
    draw();
  });
}
form.addEventListener("submit", keep);
if (!current()) radios[0].checked = true;
draw();
