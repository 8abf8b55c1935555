// Choosing a module's file, and moving the ring on its map.
document.addEventListener("click", ({ target, clientX, clientY }) => {
  const picture = target.closest("[data-pointer]");
  if (!picture) return;
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM().inverse());
  const ring = picture.closest("section").querySelector("[data-ring]");
  // A hex that was typed earlier would draw the ring back.
  for (const typed of picture.closest("section").querySelectorAll("[name^='find:']")) {
    typed.value = "";
    typed.dispatchEvent(new Event("input", { bubbles: true }));
  }
  ring.value = `${Math.round(x)},${Math.round(y)}`;
  ring.dispatchEvent(new Event("change", { bubbles: true }));
});

// A file that is too large is named before it has been sent over the Wi-Fi.
for (const field of document.querySelectorAll("[data-megabytes]")) {
  const most = Number(field.dataset.megabytes);
  field.onchange = () => field.setCustomValidity(field.files[0]?.size > most * 1e6 ? `It may have up to ${most} MB.` : "");
}

const sending = document.querySelector("#sending");
if (sending) {
  document.querySelector("#module").addEventListener("submit", () => (sending.hidden = false));
  addEventListener("pageshow", () => (sending.hidden = true));
}
