// Places on a picture, as fractions of its width and height.
export const within = (value, least, most) => Math.min(most, Math.max(least, value));
export const percent = (fraction) => `${100 * fraction}%`;
export const numbersOf = (text) => text.split(" ").map(Number);
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const placeOn = (element, { clientX, clientY }) => {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height];
};

// Follows the pointer that went down on an element until it is lifted.
export const follow = (element, event, moved, lifted) => {
  const drag = new AbortController();
  element.setPointerCapture(event.pointerId);
  element.addEventListener("pointermove", (move) => move.pointerId === event.pointerId && moved(move), drag);
  element.addEventListener("lostpointercapture", () => (drag.abort(), lifted?.()), drag);
};
