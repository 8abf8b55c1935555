// The map is fetched when a page first wants it, and then lies under or beside the pages that do.
(() => {
  const frame = document.getElementById("map-frame");
  const roomy = matchMedia("(min-width: 64rem)");
  let fetching;

  async function fetchMap() {
    const reply = await fetch(frame.dataset.url);
    const page = document.createElement("template");
    page.innerHTML = await reply.text();
    const style = page.content.querySelector("link");
    const script = page.content.querySelector("script").getAttribute("src");
    await new Promise((onload, onerror) => document.head.append(Object.assign(style, { onload, onerror })));
    frame.replaceChildren(page.content.querySelector(".map"));
    await import(script);
  }

  function place() {
    const { map } = document.querySelector("main").dataset;
    frame.hidden = !map || (map === "beside" && !roomy.matches);
    if (!frame.hidden) fetching ??= fetchMap().catch(() => (fetching = undefined));
    document.dispatchEvent(new Event("map-placed"));
  }

  place();
  roomy.addEventListener("change", place);
  document.addEventListener("drawing", place);
  document.addEventListener("news", () => fetching || place());
})();
