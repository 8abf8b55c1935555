// What taps on the map mean while a path, a hex or a set-up is being entered.
import { sheetOf } from "./lattice.js";
import { act, address, ask, latest, newKey } from "./requests.js";

class Mode {
  constructor(map, id) {
    this.map = map;
    this.bar = document.getElementById(id);
    this.part = (name) => this.bar.querySelector(`[data-part=${name}]`);
    this.part("close").onclick = () => map.enter(null);
  }

  say(text, isProblem = false) {
    this.part("status").textContent = text;
    this.part("status").classList.toggle("error", isProblem);
  }
}

// Turning points, or one hex, for an action of the tapped unit.
export class Plotting extends Mode {
  constructor(map, order) {
    super(map, "plotting");
    Object.assign(this, { order, turns: [], hexes: [], preview: latest(), isPath: order.target === "path" });
    this.part("title").textContent = `${order.name}: ${order.title}`;
    this.part("go").textContent = order.verb || "Continue";
    this.part("form").hidden = !order.verb;
    this.part("back").hidden = !this.isPath;
    this.part("back").onclick = () => this.set(this.turns.slice(0, -1));
    this.part("go").onclick = () => (order.verb ? this.send(false) : this.part("form").click());
    this.part("anyway").onclick = () => this.send(true);
    this.set([]);
  }

  get fields() {
    return { [this.order.field]: this.order.thing, [this.order.target]: this.turns.join(" ") };
  }

  tap(hex) {
    if (hex !== this.turns.at(-1) && !this.sending) this.set(this.isPath ? [...this.turns, hex] : [hex]);
  }

  set(turns) {
    Object.assign(this, { turns, key: newKey(), hexes: turns });
    this.part("turns").textContent = [this.order.from, ...turns].join(" › ");
    this.part("form").href = `${this.order.form}?${new URLSearchParams({ ...this.fields, back_to: "map" })}`;
    this.part("back").disabled = !turns.length;
    // A path cannot be taken back, so it waits for its preview.
    this.part("go").disabled = turns.length ? this.isPath : !this.order.optional;
    this.part("anyway").hidden = true;
    this.map.drawOverlay();
    this.refresh();
  }

  async refresh() {
    const { thing, from } = this.order;
    if (!this.turns.length) {
      this.preview();
      const otherwise = this.order.optional ? ", or continue without" : "";
      return this.say(`${this.isPath ? "Tap each turning point" : "Tap a hex"}${otherwise}.`);
    }
    if (!this.isPath) {
      const [to] = this.turns;
      return this.say(sheetOf(to) === sheetOf(from) ? `Range ${this.map.latticeOf(to).distance(from, to)}.` : "On the other map.");
    }
    const course = await this.preview(address("plot", { thing, from, path: this.turns.join(" ") }));
    if (!course || this.map.mode !== this) return;
    this.part("go").disabled = false;
    const problem = course.error || course.problem;
    Object.assign(this, { hexes: course.hexes ?? this.turns, isRefused: Boolean(problem) });
    if (this.part("anyway").hidden) this.say(problem || course.text || `Length ${course.hexes.length}.`, this.isRefused);
    this.map.drawOverlay();
  }

  async send(anyway) {
    if (this.sending) return;
    this.sending = true;
    const answer = await act(this.order.action, this.fields, this.key, anyway);
    this.sending = false;
    if (!answer.error) return this.map.enter(null);
    this.say(answer.error, true);
    this.part("anyway").hidden = !answer.overridable;
  }
}

// Each tap places the next unit. Taps do not wait for the laptop; they are sent in order.
export class SettingUp extends Mode {
  constructor(map) {
    super(map, "setting-up");
    Object.assign(this, { list: this.part("units"), sent: Promise.resolve(), placed: [], run: 0 });
    this.part("skip").onclick = () => this.advance();
    this.part("back").onclick = () => this.retry();
    this.list.onchange = () => this.prompt();
    this.list.replaceChildren();
    this.load();
  }

  async load() {
    const units = await ask(address("units"));
    if (units.error) return this.say(units.error, true);
    const options = [...units.filter(([, , hex]) => !hex), ...units.filter(([, , hex]) => hex)].map(([id, name, hex, area = ""]) => {
      const option = new Option(hex ? `${name} · ${hex}` : name, id);
      Object.assign(option.dataset, { name, hex, area, began: hex });
      return option;
    });
    this.list.replaceChildren(...options);
    // With everything placed, a stray tap must not move the first unit.
    if (options[0]?.dataset.hex) this.list.selectedIndex = -1;
    this.prompt();
  }

  prompt() {
    const [unit] = this.list.selectedOptions;
    const left = [...this.list.options].filter((option) => !option.dataset.hex).length;
    const next = unit ? `Tap the hex for ${unit.dataset.name}.${unit.dataset.area && ` Its area: ${unit.dataset.area}.`}` : "Pick a unit below to give it a hex.";
    this.say(`${left ? `${left} to place.` : "Every unit is placed."} ${next}`);
    this.part("back").disabled = !this.placed.length;
    this.part("anyway").hidden = true;
  }

  // A run through the unplaced units ends with them; one through the placed goes on down the list.
  advance() {
    const isFresh = !this.list.selectedOptions[0]?.dataset.began;
    const later = [...this.list.options].slice(this.list.selectedIndex + 1);
    this.list.selectedIndex = later.find((option) => !isFresh || !option.dataset.hex)?.index ?? -1;
    this.prompt();
  }

  retry() {
    this.list.selectedIndex = this.placed.pop().index;
    this.prompt();
  }

  tap(hex, anyway = false) {
    const [[unit], run] = [this.list.selectedOptions, this.run];
    if (!unit) return;
    const was = unit.dataset.hex;
    const label = (at) => ([unit.dataset.hex, unit.text] = [at, at ? `${unit.dataset.name} · ${at}` : unit.dataset.name]);
    label(hex);
    this.placed.push(unit);
    this.advance();
    this.map.chosen = hex;
    this.map.drawOverlay();
    this.sent = this.sent.then(async () => {
      // After a refusal, the taps queued behind it are dropped, and the player goes on from that unit.
      if (run !== this.run) return label(was);
      const answer = await act("place", { unit: unit.value, hex }, newKey(), anyway);
      if (!answer.error) return;
      this.run++;
      label(was);
      this.list.selectedIndex = unit.index;
      if (this.map.mode !== this) this.map.enter(this);
      this.say(`${unit.dataset.name} is not placed. ${answer.error}`, true);
      this.part("anyway").hidden = !answer.overridable;
      this.part("anyway").onclick = () => this.tap(hex, true);
    });
  }
}
