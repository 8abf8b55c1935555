// Marking the four corners of a chart's cells on a photograph.
import { ARROWS, follow, percent, placeOn, within } from "./chart_places.js";

const DRAWN_SIDE = 2400;
// Pixels of the screen: how near a touch takes hold of a corner, before and after all four are down.
const [NEAR, NEAR_ENOUGH] = [8, 36];
const LOUPE_SPAN = 36;
const KEY_STEP = 0.002;

export const markCorners = async (form) => {
  const [stage, canvas, loupe, outline, onward] = [".stage", ".photograph", ".loupe", "polygon", ".primary"].map((part) => form.querySelector(part));
  const picture = Object.assign(new Image(), { src: form.dataset.picture });
  const handles = [];
  let corners = [];
  let turns = 0;

  const paint = () => {
    const scale = Math.min(1, DRAWN_SIDE / Math.max(picture.width, picture.height));
    const [width, height] = [picture.width * scale, picture.height * scale];
    [canvas.width, canvas.height] = turns % 2 ? [height, width] : [width, height];
    stage.style.setProperty("--shape", canvas.width / canvas.height);
    const pen = canvas.getContext("2d");
    pen.translate(canvas.width / 2, canvas.height / 2);
    pen.rotate((turns * Math.PI) / 2);
    pen.drawImage(picture, -width / 2, -height / 2, width, height);
  };

  const draw = () => {
    corners.forEach(([x, y], n) => {
      handles[n] ??= stage.appendChild(Object.assign(document.createElement("button"), { type: "button", className: "corner", ariaLabel: `Corner ${n + 1}` }));
      Object.assign(handles[n].style, { left: percent(x), top: percent(y) });
    });
    const middle = [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
    const bearing = ([x, y]) => Math.atan2(y - middle[1], x - middle[0]);
    outline.setAttribute("points", [...corners].sort((a, b) => bearing(a) - bearing(b)).join(" "));
    form.elements.corners.value = corners.flat().map((each) => each.toFixed(5)).join(" ");
    form.elements.turns.value = turns;
    onward.disabled = corners.length < 4;
  };

  const put = (n, place) => {
    corners[n] = place.map((each) => within(each, 0, 1));
    draw();
  };

  // On the side away from the thumb.
  const magnify = ([x, y]) => {
    const span = (LOUPE_SPAN * canvas.width) / canvas.clientWidth;
    const side = loupe.width;
    const pen = loupe.getContext("2d");
    pen.clearRect(0, 0, side, side);
    pen.drawImage(canvas, x * canvas.width - span / 2, y * canvas.height - span / 2, span, span, 0, 0, side, side);
    pen.fillStyle = "#e0007a";
    pen.fillRect(side / 2 - 1, 0, 2, side);
    pen.fillRect(0, side / 2 - 1, side, 2);
    loupe.classList.toggle("right", x < 0.5);
    loupe.hidden = false;
  };

  await picture.decode();
  paint();

  stage.addEventListener("pointerdown", (event) => {
    const start = placeOn(stage, event);
    const gaps = corners.map(([x, y]) => Math.hypot((x - start[0]) * stage.clientWidth, (y - start[1]) * stage.clientHeight));
    const gap = Math.min(...gaps);
    const isHeld = gap < (corners.length < 4 ? NEAR : NEAR_ENOUGH);
    const n = isHeld || corners.length === 4 ? gaps.indexOf(gap) : corners.length;
    const from = isHeld ? corners[n] : start;
    const move = (pointer) => {
      put(n, placeOn(stage, pointer).map((each, axis) => from[axis] + each - start[axis]));
      magnify(corners[n]);
    };
    move(event);
    follow(stage, event, move, () => (loupe.hidden = true));
  });
  stage.addEventListener("keydown", (event) => {
    const [n, way] = [handles.indexOf(event.target), ARROWS[event.key]];
    if (!way) return;
    event.preventDefault();
    put(n, corners[n].map((each, axis) => each + way[axis] * KEY_STEP * (event.shiftKey ? 10 : 1)));
  });
  form.querySelector("[data-turn]").addEventListener("click", () => {
    turns = (turns + 1) % 4;
    corners = corners.map(([x, y]) => [1 - y, x]);
    paint();
    draw();
  });
  form.querySelector("[data-all]").addEventListener("click", () => {
    corners = [[0, 0], [1, 0], [1, 1], [0, 1]];
    draw();
  });
  stage.classList.add("ready");
};
