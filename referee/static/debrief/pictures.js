// What each viewer had on its map at a step of the debrief.
export const TRUTH = "umpire";
export const data = JSON.parse(document.getElementById("data").textContent);

const read = (id, [side, name, hex, hits, style, symbol, top, value, rank, art]) => ({ id, side, name, hex, hits, style, symbol, top, value, rank, art: data.art[art] });
export const isDrawn = (piece) => Boolean(piece?.hex) && piece.style !== "listed";

let reached = -1;
let pictures;

function windTo(step) {
  if (!pictures || step < reached) [reached, pictures] = [-1, Object.fromEntries(Object.keys(data.viewers).map((viewer) => [viewer, new Map()]))];
  while (reached < step) {
    for (const [viewer, changes] of Object.entries(data.frames[++reached].pieces)) {
      for (const [id, piece] of Object.entries(changes)) {
        if (piece) pictures[viewer].set(id, read(id, piece));
        else pictures[viewer].delete(id);
      }
    }
  }
}

// A side's picture also has the enemy's counters of which it had no sign, in the style "unknown".
export function pictureAt(viewer, step) {
  windTo(step);
  const picture = new Map(pictures[viewer]);
  if (viewer === TRUTH) return picture;
  const enemy = 1 - data.viewers[viewer][1];
  const isForce = (piece) => piece.side === enemy && isDrawn(piece) && ["counter", "undetected"].includes(piece.style);
  const marked = new Set([...picture.values()].filter(isForce).map((piece) => piece.hex));
  for (const [id, piece] of pictures[TRUTH]) {
    if (isForce(piece) && !picture.has(id) && !marked.has(piece.hex)) picture.set(id, { ...piece, style: "unknown" });
  }
  return picture;
}

// Each side's stack in a hex as its top counter and a count, as a seat's map has them.
export function stacked(pieces) {
  const piles = new Map();
  for (const piece of pieces.filter(isDrawn).sort((a, b) => a.rank - b.rank || (a.name < b.name ? -1 : 1))) {
    const key = `${piece.hex} ${piece.side} ${piece.style.replace("undetected", "counter")}`;
    if (!piles.has(key)) piles.set(key, { ...piece, count: 0 });
    piles.get(key).count++;
  }
  return [...piles.values()];
}

// What moved, appeared or vanished between two pictures. Counters that went the same way go as one pile.
export function changesBetween(before, after, routes, viewer) {
  const changes = new Map();
  for (const id of new Set([...before.keys(), ...after.keys()])) {
    const [was, now] = [before.get(id), after.get(id)];
    const piece = [now, was].find(isDrawn) ?? now ?? was;
    const knowsRoute = viewer === TRUTH || piece.side === data.viewers[viewer][1] || piece.style === "unknown";
    const hexes = [was?.hex, ...((knowsRoute && routes[id]) || []), now?.hex].filter(Boolean);
    const route = hexes.filter((hex, n) => hex !== hexes[n - 1]);
    const [wasDrawn, isNowDrawn] = [isDrawn(was), isDrawn(now)];
    const isFound = was?.style === "unknown" && isNowDrawn && now.style !== "unknown";
    const isStill = route.length < 2 && wasDrawn === isNowDrawn && !isFound;
    // What is carried goes with its carrier; a sortie that landed again has a route of its own.
    if (isStill || !(wasDrawn || isNowDrawn || (knowsRoute && routes[id]))) continue;
    const style = piece.style === "listed" ? "counter" : piece.style;
    const key = [piece.side, style, wasDrawn, isNowDrawn, route].join();
    if (!changes.has(key)) changes.set(key, { pile: { ...piece, style, count: 0 }, ids: [], route, appears: !wasDrawn || isFound, vanishes: !isNowDrawn });
    changes.get(key).pile.count++;
    changes.get(key).ids.push(id);
  }
  return [...changes.values()];
}
