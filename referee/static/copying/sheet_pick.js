// Saying the side and type of runs of cut counters.
import { button, loaded, read, tileAt, write } from "./counter_parts.js";

await loaded;
const form = document.querySelector("#pick");
const { picks: field, side, type, nation } = form.elements;
const [grid, undo, backs, add] = [".faces", "[data-undo]", "[data-backs]", ".primary"].map((part) => form.querySelector(part));
const [count, columns] = [form.dataset.count, form.dataset.columns].map(Number);
const numbers = (text) => new Set(text.split(" ").filter(Boolean).map(Number));
const [blanks, taken] = [form.dataset.blanks, form.elements.taken.value].map(numbers);
const pictures = grid.dataset.pictures.split(" ");
const optionOf = (select, value) => [...select.options].find((each) => each.value === value);
const isSpare = (n) => blanks.has(n) || taken.has(n);

let picks = read(field, {});
let first;
const earlier = [];
const cells = Array.from({ length: count }, (_, n) => {
  const cell = button({ className: isSpare(n) ? "spare" : "" });
  cell.style.setProperty("--front", tileAt(n % columns, columns));
  cell.style.setProperty("--back", tileAt(columns - 1 - (n % columns), columns));
  cell.style.backgroundPositionY = tileAt(Math.floor(n / columns), count / columns);
  return cell;
});

function draw() {
  cells.forEach((cell, n) => {
    const [of, kind] = picks[n] ? [optionOf(side, picks[n][0]), optionOf(type, picks[n][1])] : [];
    const said = kind?.text ?? (taken.has(n) ? "Added" : undefined);
    for (const [name, value] of Object.entries({ side: of?.index, said })) {
      if (value === undefined) delete cell.dataset[name];
      else cell.dataset[name] = value;
    }
    cell.ariaLabel = [`Row ${Math.floor(n / columns) + 1}, column ${(n % columns) + 1}`, of?.text, said].filter(Boolean).join(", ");
    cell.classList.toggle("first", n === first);
  });
  const total = Object.keys(picks).length;
  const bySide = [...side.options].map((each) => `${each.text} ${Object.values(picks).filter(([id]) => id === each.value).length}`);
  form.querySelector("[role=status]").textContent = first === undefined ? bySide.join(" · ") : "Now tap the last of the run, or this one again.";
  add.textContent = `Add ${total} unit${total === 1 ? "" : "s"}`;
  add.disabled = !total;
  undo.disabled = !earlier.length;
}
function change(to, from) {
  [picks, first] = [to, from];
  write(field, picks);
  draw();
}
function painted(base, run) {
  const result = { ...base };
  for (const n of run) {
    if (type.value) result[n] = [side.value, type.value, nation?.value ?? ""];
    else delete result[n];
  }
  return result;
}

grid.addEventListener("click", ({ target }) => {
  const n = cells.indexOf(target);
  if (n < 0) return;
  if (first === undefined) {
    earlier.push(picks);
    return change(painted(picks, [n]), n);
  }
  // A run passes over blanks and what is already added. Such a counter is picked only by itself.
  const run = [...cells.keys()].slice(Math.min(first, n), Math.max(first, n) + 1);
  change(painted(earlier.at(-1), run.filter((each) => n === first || !type.value || !isSpare(each))));
});
form.querySelector("[data-rest]").addEventListener("click", () => {
  earlier.push(picks);
  change(painted(picks, [...cells.keys()].filter((n) => !picks[n] && !isSpare(n))));
});
undo.addEventListener("click", () => change(earlier.pop()));
form.querySelector(".brush").addEventListener("change", () => change(picks));
backs?.addEventListener("click", () => {
  backs.ariaPressed = grid.classList.toggle("backs");
  grid.style.setProperty("--picture", `url("${pictures[Number(backs.ariaPressed === "true")]}")`);
});

const layout = { columns, rows: count / columns, shape: grid.dataset.shape, picture: `url("${pictures[0]}")` };
for (const [name, value] of Object.entries(layout)) grid.style.setProperty(`--${name}`, value);
draw();
grid.append(...cells);
