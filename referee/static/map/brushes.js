// What a drag paints. A brush is given each point in turn, and says which places it has taken and how to show them wet.
import { AROUND, RADIUS, apart, xy } from "./lattice.js";
import { hexside } from "./ways.js";

// A road takes a hex only this near its middle, so that clipping a corner makes no detour.
const MIDDLE = 0.68 * RADIUS;
const isSame = (a, b) => String(a) === String(b);

// `under(hex)` gives the hexes that it covers from there.
export function hexBrush(lattice, under) {
  const [visited, touched] = [new Set(), new Set()];
  return {
    style: "chosen wet",
    touch(point) {
      const hex = lattice.at(...point);
      if (!hex || visited.has(hex)) return;
      visited.add(hex);
      for (const each of under(hex, touched)) if (each) touched.add(each);
    },
    places: () => [...touched],
    shape: () => lattice.outline([...touched].map((hex) => lattice.axial(hex))),
  };
}

// An unbroken line of stops: corners for a river, the middles of hexes for a road.
function lineBrush(lattice, { stopAt, isNear, next, point, cells }, isErasing) {
  const stops = [];
  let [first, last, hasLeft] = [null, null, false];
  const reach = (goal) => {
    if (!stops.length) stops.push(goal);
    while (!isSame(stops.at(-1), goal)) {
      const off = (stop) => apart(point(stop), point(goal));
      const step = next(stops.at(-1)).reduce((a, b) => (off(b) < off(a) ? b : a));
      // Going back takes the line back, so that a wobble leaves no stub. An eraser may be rubbed to and fro.
      if (!isErasing && isSame(step, stops.at(-2))) stops.pop();
      else stops.push(step);
    }
  };
  const tapped = () => {
    const [q, r] = lattice.nearest(...first);
    const off = (cell) => apart(lattice.point(...cell), first);
    return [[q, r], AROUND.map(([dq, dr]) => [q + dq, r + dr]).reduce((a, b) => (off(b) < off(a) ? b : a))];
  };
  return {
    style: "wet-line",
    touch(at) {
      [first, last] = [first ?? at, at];
      hasLeft ||= apart(first, at) > RADIUS / 2;
      if (!stops.length || isNear(stopAt(at), at)) reach(stopAt(at));
    },
    places() {
      reach(stopAt(last));
      const pairs = hasLeft ? stops.slice(1).map((stop, n) => cells(stops[n], stop)) : [tapped()];
      const named = pairs.map((pair) => pair.map((cell) => lattice.hex(...cell))).filter((pair) => pair.every(Boolean));
      return [...new Set(named.map((pair) => hexside(...pair)))];
    },
    shape: () => `M${[stops[0], ...stops].map((stop) => xy(point(stop))).join("L")}`,
  };
}

export function riverBrush(lattice, isErasing) {
  const way = {
    stopAt: (at) => lattice.cornerAt(...at),
    isNear: () => true,
    next: (corner) => lattice.around(corner).corners,
    point: ([q, r]) => lattice.point(q / 3, r / 3),
    cells: (a, b) => lattice.around(a).cells.filter((cell) => lattice.around(b).cells.some((other) => isSame(cell, other))),
  };
  return lineBrush(lattice, way, isErasing);
}

export function roadBrush(lattice, isErasing) {
  const way = {
    stopAt: (at) => lattice.nearest(...at),
    isNear: (cell, at) => apart(lattice.point(...cell), at) < MIDDLE,
    next: ([q, r]) => AROUND.map(([dq, dr]) => [q + dq, r + dr]),
    point: (cell) => lattice.point(...cell),
    cells: (a, b) => [a, b],
  };
  return lineBrush(lattice, way, isErasing);
}
