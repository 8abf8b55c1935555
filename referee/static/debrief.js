// Steps through a finished game. It is inlined into the page, which must work with no server.
const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const slider = byId("step");
const MOST_LISTED = 300;
const MOST_RULED = 4000; // More hexes than this are too small to see.

function make(tag, attributes = {}, ...children) {
  const isSvg = ["svg", "g", "rect", "circle", "path", "text", "title"].includes(tag);
  const element = isSvg ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function centre(hex) {
  const [line, slant] = data.hexes[hex];
  const point = [line * 1.5, (slant + line / 2) * Math.sqrt(3)];
  return data.columnsStaggered ? point : point.reverse();
}

// Three sides of every hex in the area, which between them draw the whole grid.
function lattice(...area) {
  const turned = (point) => (data.columnsStaggered ? point : point.reverse());
  const [[left, top], [right, bottom]] = area.map(turned);
  const half = Math.sqrt(3) / 2;
  if ((right - left) * (bottom - top) > MOST_RULED * 3 * half) return "";
  const sides = [];
  for (let line = Math.floor(left / 1.5); line * 1.5 <= right; line++) {
    for (let slant = Math.floor(top / half / 2 - line / 2); (2 * slant + line) * half <= bottom; slant++) {
      const corners = [[-1, 0], [-0.5, -half], [0.5, -half], [1, 0]];
      sides.push(`M${corners.map(([x, y]) => turned([line * 1.5 + x, (2 * slant + line) * half + y]).map((n) => n.toFixed(2)))}`);
    }
  }
  return sides.join("");
}

// Numbered and lettered hexes are two maps.
const maps = [/^\d/, /^\D/]
  .map((pattern) => Object.keys(data.hexes).filter((hex) => pattern.test(hex)))
  .map((hexes) => [hexes, hexes.filter((hex) => !data.strays.includes(hex))])
  .filter(([, framed]) => framed.length)
  .map(([hexes, framed]) => {
    const [xs, ys] = [0, 1].map((axis) => framed.map((hex) => centre(hex)[axis]));
    const [x, y] = [Math.min(...xs) - 2, Math.min(...ys) - 2];
    const [right, bottom] = [Math.max(...xs) + 2, Math.max(...ys) + 2];
    // A stray hex is drawn at the edge that is nearest to it.
    const within = (value, low, high) => Math.min(Math.max(value, low + 1), high - 1);
    const place = (hex) => [within(centre(hex)[0], x, right), within(centre(hex)[1], y, bottom)];
    return { hexes: new Set(hexes), place, box: `${x} ${y} ${right - x} ${bottom - y}`, grid: lattice([x, y], [right, bottom]) };
  });

function pictureAt(viewer, step) {
  const pieces = new Map();
  for (const frame of data.frames.slice(0, step + 1)) {
    for (const [id, piece] of Object.entries(frame.pieces[viewer] ?? {})) piece ? pieces.set(id, piece) : pieces.delete(id);
  }
  return pieces;
}

function drawMap(map, pieces, changed) {
  const stacks = new Map();
  for (const [id, [side, name, hex]] of pieces) {
    if (!map.hexes.has(hex)) continue;
    const stack = stacks.get(side + hex) ?? { side: data.sides.indexOf(side), hex, names: [], changed: false };
    stack.names.push(name);
    stack.changed ||= id in changed;
    stacks.set(side + hex, stack);
  }
  const shapes = [...stacks.values()].map((stack) => {
    const [x, y] = map.place(stack.hex);
    // Squares and discs, so that the sides do not differ by colour alone.
    const shape = stack.side ? make("circle", { r: 0.8 }) : make("rect", { x: -0.72, y: -0.72, width: 1.44, height: 1.44 });
    // In a hex that both sides are in, neither may cover the other.
    const shift = stacks.has(data.sides[1 - stack.side] + stack.hex) ? (stack.side ? 0.45 : -0.45) : 0;
    const attributes = { transform: `translate(${x + shift} ${y + shift})`, class: `side-${stack.side} ${stack.changed ? "changed" : ""}` };
    const size = make("text", { y: 0.35 }, stack.names.length > 1 ? String(stack.names.length) : "");
    return make("g", attributes, make("title", {}, `${stack.hex}: ${stack.names.join(", ")}`), shape, size);
  });
  return make("svg", { viewBox: map.box, role: "img", "aria-label": "Positions" }, make("path", { d: map.grid }), ...shapes);
}

function drawPicture([viewer, title], step) {
  const pieces = pictureAt(viewer, step);
  const changed = step ? (data.frames[step].pieces[viewer] ?? {}) : {};
  const rows = [...pieces]
    .filter(([, [side]]) => side !== viewer)
    .sort(([a, first], [b, second]) => (b in changed) - (a in changed) || String(first).localeCompare(String(second), "en", { numeric: true }))
    .slice(0, MOST_LISTED)
    .map(([id, [side, name, hex, hits]]) => {
      const text = [name, hex, data.strays.includes(hex) && "beyond this map", hits && `${hits} hit${hits > 1 ? "s" : ""}`].filter(Boolean).join(" · ");
      return make("li", { class: `side-${data.sides.indexOf(side)} ${id in changed ? "changed" : ""}` }, text);
    });
  const isSide = data.sides.includes(viewer);
  const caption = isSide ? "Enemy units known" : "All units";
  return make(
    "section",
    { id: `picture-${viewer}` },
    make("h2", {}, isSide ? `What ${title} knew` : title),
    ...maps.map((map) => drawMap(map, pieces, changed)),
    make("h3", {}, caption),
    make("ul", { tabindex: 0, "aria-label": caption }, ...rows),
  );
}

function show(step) {
  slider.value = step;
  step = Number(slider.value);
  const frame = data.frames[step];
  const badge = (text) => (text ? [" ", make("span", { class: "badge" }, text)] : []);
  byId("when").replaceChildren(`${step + 1} of ${data.frames.length} · ${frame.when}`, ...badge(frame.correction && "correction"));
  byId("lines").replaceChildren(
    ...frame.nearMisses.map((text) => make("p", { class: "result" }, text, ...badge("near miss"))),
    ...frame.lines.map(([text, style, heard]) => make("p", { class: style }, text, ...badge(heard))),
  );
  byId("story").scrollTop = 0;
  byId("pictures").replaceChildren(...data.viewers.map((viewer) => drawPicture(viewer, step)));
}

data.frames.forEach((frame, step) => {
  const marks = frame.nearMisses.map((text) => `Near miss: ${text}`);
  if (frame.correction && frame.lines.length) marks.push(`Correction: ${frame.lines[0][0]}`);
  for (const text of marks) {
    const button = make("button", {}, `${frame.when}. ${text}`);
    button.onclick = () => (show(step), scrollTo(0, 0));
    byId("marks").append(button);
  }
});
if (!byId("marks").children.length) byId("marks").append("There were none.");

slider.max = data.frames.length - 1;
slider.oninput = () => show(slider.value);
byId("back").onclick = () => show(Number(slider.value) - 1);
byId("next").onclick = () => show(Number(slider.value) + 1);
addEventListener("keydown", (event) => {
  const button = { ArrowLeft: "back", ArrowRight: "next" }[event.key];
  if (button && event.target !== slider && !event.altKey) byId(button).click();
});
show(0);
