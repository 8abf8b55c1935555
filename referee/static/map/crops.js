// A hex or a hexside, cut from the scan and outlined.
import { RADIUS } from "./lattice.js";

const SPAN = 2.7 * RADIUS;

export const toPicture = ({ lattice, sheet }) =>
  new DOMMatrix(sheet.scan.fit.flat()).multiply(new DOMMatrix([...lattice.point(1, 0), ...lattice.point(0, 1), 0, 0]).inverse());

export function middleOf(lattice, place) {
  const centres = place.split("/").map((hex) => lattice.centre(hex));
  return [0, 1].map((axis) => (centres[0][axis] + centres.at(-1)[axis]) / 2);
}

// A hexside is ringed, so that the line does not hide the river that may be there.
export function outlineOf(lattice, place) {
  const hexes = place.split("/");
  if (hexes.length === 1) return lattice.sides(hexes);
  const [[x, y], [u, v]] = lattice.ends(...hexes);
  return `M${x} ${y}A6 6 0 0 0 ${u} ${v}A6 6 0 0 0 ${x} ${y}`;
}

export function drawCrop(canvas, picture, ground, place) {
  const [pen, [x, y]] = [canvas.getContext("2d"), middleOf(ground.lattice, place)];
  const scale = canvas.width / (place.includes("/") ? 0.75 * SPAN : SPAN);
  const view = new DOMMatrix().translate(canvas.width / 2, canvas.height / 2).scale(scale).translate(-x, -y);
  pen.setTransform(view.multiply(toPicture(ground).inverse()));
  pen.drawImage(picture, 0, 0);
  pen.setTransform(view);
  const outline = new Path2D(outlineOf(ground.lattice, place));
  for (const [strokeStyle, lineWidth] of [["#fff", 0.9], ["#d4008f", 0.45]]) Object.assign(pen, { strokeStyle, lineWidth }).stroke(outline);
}
