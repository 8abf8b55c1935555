// Putting right the lines between a straightened chart's rows and columns. The first of each begins its headings.
import { ARROWS, follow, numbersOf, percent, placeOn, within } from "./chart_places.js";

const LEAST_GAP = 0.002;
// Pixels of the screen that a row or a column needs for a thumb to tell its lines apart.
const LEAST_BAND = 18;

const evenly = (cells, wanted) => Array.from({ length: wanted + 1 }, (_, n) => Math.min(1, cells[0] + ((cells.at(-1) - cells[0]) * n) / wanted));

// With one line more or fewer. Uneven ones stay where they are: the widest band is halved, or the narrowest two are joined.
const mended = (cells, wanted) => {
  const spans = (bands) => cells.slice(bands).map((edge, n) => edge - cells[n]);
  const [widest, narrowest] = [Math.max(...spans(1)), Math.min(...spans(1))];
  if (widest - narrowest < LEAST_GAP) return evenly(cells, wanted);
  if (wanted < cells.length) return cells.toSpliced(spans(2).indexOf(Math.min(...spans(2))) + 1, 1);
  const n = spans(1).indexOf(widest);
  return cells.toSpliced(n + 1, 0, cells[n] + widest / 2);
};

export const rule = async (form) => {
  const stage = form.querySelector(".stage");
  const picture = stage.querySelector("img");
  const edges = { rows: numbersOf(form.elements.rows.value), columns: numbersOf(form.elements.columns.value) };
  const lines = { rows: [], columns: [] };
  const extent = (name) => edges[name].at(-1) - edges[name][1];

  const draw = () => {
    for (const [name, other, along, start, length] of [["rows", "columns", "top", "left", "width"], ["columns", "rows", "left", "top", "height"]]) {
      for (const spare of lines[name].splice(edges[name].length)) spare.remove();
      edges[name].forEach((edge, n) => {
        const line = (lines[name][n] ??= stage.appendChild(lineOf(name, n)));
        Object.assign(line.style, { [along]: percent(edge), [start]: percent(edges[other][0]), [length]: percent(edges[other].at(-1) - edges[other][0]) });
      });
      form.elements[name].value = edges[name].join(" ");
    }
  };

  const put = (name, n, place) => {
    const all = edges[name];
    all[n] = within(place, n ? all[n - 1] + LEAST_GAP : 0, n + 1 < all.length ? all[n + 1] - LEAST_GAP : 1);
    draw();
  };

  const lineOf = (name, n) => {
    const axis = name === "rows" ? 1 : 0;
    const ariaLabel = n ? `Line ${n} of the ${name}` : `Where the headings begin, ${axis ? "above" : "on the left"}`;
    const line = Object.assign(document.createElement("button"), { type: "button", className: `rule-line ${name} ${n ? "" : "headings"}`, ariaLabel });
    line.addEventListener("pointerdown", (event) => {
      const offset = edges[name][n] - placeOn(stage, event)[axis];
      follow(line, event, (move) => put(name, n, placeOn(stage, move)[axis] + offset));
    });
    line.addEventListener("keydown", (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      put(name, n, edges[name][n] + ARROWS[event.key][axis] * LEAST_GAP);
    });
    return line;
  };

  const fit = () => {
    const shape = picture.naturalWidth / picture.naturalHeight;
    const needed = (name) => (LEAST_BAND * (edges[name].length - 2)) / extent(name);
    stage.style.setProperty("--shape", shape);
    stage.style.minWidth = `${Math.max(needed("columns"), needed("rows") * shape)}px`;
  };

  for (const count of form.querySelectorAll("[data-counts]")) {
    const name = count.dataset.counts;
    // Going back to a number brings back its lines.
    const earlier = new Map();
    const divide = (way) => {
      if (!count.checkValidity()) return;
      earlier.set(edges[name].length - 2, edges[name]);
      edges[name] = earlier.get(count.valueAsNumber) ?? [edges[name][0], ...way(edges[name].slice(1), count.valueAsNumber)];
      draw();
      fit();
    };
    count.addEventListener("input", () => divide(evenly));
    count.parentNode.addEventListener("click", ({ target }) => {
      if (!target.dataset.more) return;
      count.value = within(edges[name].length - 2 + Number(target.dataset.more), 1, Number(count.max));
      divide(mended);
    });
  }
  form.querySelector("[data-even]").addEventListener("click", () => {
    for (const [name, [headings, ...cells]] of Object.entries(edges)) edges[name] = [headings, ...evenly(cells, cells.length - 1)];
    draw();
  });

  draw();
  await picture.decode();
  fit();
  const room = stage.parentNode;
  room.scrollTo(edges.columns[0] * stage.clientWidth - LEAST_BAND, edges.rows[0] * stage.clientHeight - LEAST_BAND);
};
