// The veil, unfolded sections, number fields and printing.
document.addEventListener("click", (event) => {
  if (event.target.closest("[data-veil]")) document.body.classList.toggle("veiled");
  if (event.target.closest("[data-dismiss]")) event.target.closest("section").hidden = true;
});

// Typing replaces a number that was filled in, instead of adding a digit to it.
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".field.number input")) target.select();
});

// A reload does not lift the veil, nor does Back show the side that passed the device.
(() => {
  const { classList, dataset: { home } } = document.body;
  if (!home) return;
  const game = home.split("/", 3).join("/");
  const [veiled, holder] = [`veiled${game}`, `holder${game}`];
  addEventListener("pagehide", () => (sessionStorage[veiled] = classList.contains("veiled")));
  const arrive = (isReturn) => {
    if (isReturn && (sessionStorage[veiled] === "true" || (sessionStorage[holder] ?? home) !== home)) classList.add("veiled");
    if (!isReturn && classList.contains("veiled")) sessionStorage[holder] = home;
    else if (!isReturn && sessionStorage[holder] !== home) sessionStorage.removeItem(holder);
  };
  addEventListener("pageshow", ({ persisted }) => persisted && arrive(true));
  try {
    arrive(performance.getEntriesByType("navigation")[0].type !== "navigate");
  } catch {
    // Without storage the veil lasts only as long as the page.
  }
})();

// The server's markup knows nothing of a section that the player has unfolded.
document.addEventListener("htmx:before:swap", () => {
  const heading = (section) => section.querySelector("summary").textContent;
  const open = [...document.querySelectorAll("#live details[open]")];
  const inForms = new Set([...document.querySelectorAll("form details:is(.more, .topic)[open]")].map(heading));
  const unfoldAgain = () => {
    for (const each of open) each.open = true;
    for (const each of document.querySelectorAll("form details:is(.more, .topic)")) each.open ||= inForms.has(heading(each));
  };
  document.addEventListener("htmx:after:swap", unfoldAgain, { once: true });
});

// A list that comes in pages is printed whole. Printing waits for nothing, so neither can the request.
addEventListener("beforeprint", () => {
  const whole = document.querySelector("a[data-printed]");
  if (!whole) return;
  const request = new XMLHttpRequest();
  request.open("GET", whole.href, false);
  request.send();
  const list = new DOMParser().parseFromString(request.responseText, "text/html").getElementById("live-content");
  if (list) document.getElementById("live-content").replaceWith(list);
});

if (matchMedia("(min-width: 64rem)").matches) {
  const unfold = () => document.querySelectorAll(".topic.links").forEach((each) => (each.open = true));
  unfold();
  for (const change of ["htmx:after:swap", "page"]) document.addEventListener(change, unfold);
}
