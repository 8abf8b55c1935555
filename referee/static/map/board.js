// An SVG picture to pan and pinch. A gesture only moves the picture; it is drawn again when the gesture rests.
const MARGIN = 0.3; // Drawn beyond each edge, as a share of the screen.
const TAP_PX = 8;
const REST_MS = 120;
const MAX_ZOOM = 7;

export function svg(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const name in attributes) made.setAttribute(name, attributes[name]);
  made.append(...children);
  return made;
}

export class Board {
  // `draw(area, zoom)` and `tap(x, y)`; while `brush()` gives a function, one finger drags that and not the picture.
  constructor(frame, hooks) {
    Object.assign(this, { frame, hooks, picture: frame.querySelector("svg"), pointers: new Map() });
    frame.addEventListener("pointerdown", (event) => this.press(event));
    frame.addEventListener("pointermove", (event) => this.drag(event));
    for (const end of ["pointerup", "pointercancel"]) frame.addEventListener(end, (event) => this.release(event));
    frame.addEventListener("contextmenu", (event) => event.preventDefault());
    frame.addEventListener("keydown", (event) => this.key(event));
    frame.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      this.move(0, 0, Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), this.offset(event));
    }, { passive: false });
    for (const button of document.querySelectorAll("[data-zoom]")) {
      button.onclick = () => (button.dataset.zoom === "fit" ? this.fit(this.bounds) : this.move(0, 0, +button.dataset.zoom));
    }
    new ResizeObserver(() => this.draw()).observe(frame);
  }

  zoomFor({ left, top, right, bottom }) {
    return Math.min(this.frame.clientWidth / (right - left), this.frame.clientHeight / (bottom - top));
  }

  fit(area, least = 0, most = MAX_ZOOM) {
    const zoom = Math.min(most, Math.max(least, this.zoomFor(area)));
    this.look({ x: (area.left + area.right) / 2, y: (area.top + area.bottom) / 2, zoom });
  }

  // Slides as little as it must to fill the frame with the picture, and not with what lies beyond its edge.
  keepWithin() {
    const [{ x, y, zoom }, { left, top, right, bottom }] = [this.eye, this.bounds];
    const within = (at, low, high, pixels) => {
      const half = Math.min(pixels / zoom, high - low) / 2;
      return Math.min(high - half, Math.max(low + half, at));
    };
    this.look({ x: within(x, left, right, this.frame.clientWidth), y: within(y, top, bottom, this.frame.clientHeight), zoom });
  }

  look(eye) {
    this.eye = eye;
    this.draw();
  }

  // Pixels from the middle of the frame.
  offset({ clientX, clientY }) {
    const box = this.frame.getBoundingClientRect();
    return [clientX - box.left - box.width / 2, clientY - box.top - box.height / 2];
  }

  place([x, y]) {
    return [this.eye.x + x / this.eye.zoom, this.eye.y + y / this.eye.zoom];
  }

  move(dx, dy, factor = 1, about = [0, 0]) {
    if (!this.drawn) return;
    const [[x, y], { left, top, right, bottom }] = [this.place(about), this.bounds];
    const zoom = Math.min(MAX_ZOOM, Math.max(this.zoomFor(this.bounds) * 0.8, this.eye.zoom * factor));
    this.eye = {
      x: Math.min(right, Math.max(left, x - (about[0] + dx) / zoom)),
      y: Math.min(bottom, Math.max(top, y - (about[1] + dy) / zoom)),
      zoom,
    };
    const shift = ["x", "y"].map((axis) => `${(this.drawn[axis] - this.eye[axis]) * zoom}px`);
    this.picture.style.transform = `translate(${shift}) scale(${zoom / this.drawn.zoom})`;
    clearTimeout(this.resting);
    this.resting = setTimeout(() => this.draw(), REST_MS);
  }

  draw() {
    clearTimeout(this.resting);
    if (!this.eye || !this.frame.clientWidth) return;
    const { x, y, zoom } = (this.drawn = this.eye);
    const [w, h] = [this.frame.clientWidth, this.frame.clientHeight].map((side) => (side * (0.5 + MARGIN)) / zoom);
    this.picture.setAttribute("viewBox", `${x - w} ${y - h} ${2 * w} ${2 * h}`);
    this.picture.style.transform = "";
    this.hooks.draw({ left: x - w, top: y - h, right: x + w, bottom: y + h }, zoom);
  }

  press(event) {
    if (!this.drawn) return;
    this.frame.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, this.offset(event));
    const isAlone = this.pointers.size === 1 && !event.button;
    // A second finger means a pinch, so what the first had painted was not meant.
    this.stroke?.("cancel");
    this.stroke = (isAlone && this.hooks.brush?.()) || null;
    this.start = isAlone && !this.stroke ? this.offset(event) : null;
    this.stroke?.("paint", this.place(this.offset(event)));
  }

  drag(event) {
    const [was, now] = [this.pointers.get(event.pointerId), this.offset(event)];
    if (!was || (this.start && Math.hypot(now[0] - this.start[0], now[1] - this.start[1]) < TAP_PX)) return;
    this.start = null;
    this.pointers.set(event.pointerId, now);
    if (this.stroke) return this.stroke("paint", this.place(now));
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return this.move(now[0] - was[0], now[1] - was[1]);
    const apart = ([x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
    const middle = [0, 1].map((n) => (was[n] + other[n]) / 2);
    this.move((now[0] - was[0]) / 2, (now[1] - was[1]) / 2, apart(now) / apart(was), middle);
  }

  release(event) {
    if (!this.pointers.delete(event.pointerId)) return;
    const isWhole = event.type === "pointerup";
    this.stroke?.(isWhole ? "end" : "cancel");
    if (this.start && isWhole) this.hooks.tap?.(...this.place(this.start));
    this.stroke = this.start = null;
  }

  key(event) {
    const step = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] }[event.key];
    const factor = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 }[event.key];
    if (!(step || factor) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.move(...(step ?? [0, 0]), factor);
  }
}
