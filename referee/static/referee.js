// The veil, unfolded sections, printing and what a roomy screen adds.
document.addEventListener("click", (event) => {
  if (event.target.closest("[data-veil]")) document.body.classList.toggle("veiled");
});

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

// A phone never fetches the map for its home page.
async function showMap(beside) {
  const response = await fetch(beside.dataset.page);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const style = page.querySelector("link[href$='map.css']");
  if (!style) return;
  await new Promise((loaded) => document.head.append(Object.assign(style, { onload: loaded })));
  beside.append(page.querySelector(".map"));
  await import(page.querySelector("script[type=module]").getAttribute("src"));
}

if (matchMedia("(min-width: 64rem)").matches) {
  const unfold = () => document.querySelectorAll(".topic.links").forEach((each) => (each.open = true));
  unfold();
  document.addEventListener("htmx:after:swap", unfold);
  const beside = document.getElementById("beside");
  if (beside) showMap(beside).catch(() => beside.remove());
}
