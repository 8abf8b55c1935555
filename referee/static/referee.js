// Live updates, the offline notice, the veil and what a roomy screen adds. Everything else is forms, links and htmx.
const { stream: streamUrl, seq: firstSeq } = document.body.dataset;

if (streamUrl) {
  const notice = document.querySelector(".offline");
  // The server ends a stream after 25 s, so a longer silence means that the connection has died unnoticed.
  const SILENCE_MS = 32000;
  let seq = firstSeq;
  let source, offlineTimer, retryTimer;

  const stop = () => {
    source?.close();
    clearTimeout(retryTimer);
    clearTimeout(offlineTimer);
    offlineTimer = undefined;
  };
  const retryIn = (ms) => {
    clearTimeout(retryTimer);
    retryTimer = setTimeout(() => {
      notice.hidden = false;
      listen();
    }, ms);
  };
  const listen = () => {
    stop();
    source = new EventSource(streamUrl);
    retryIn(SILENCE_MS);
    source.onmessage = (event) => {
      clearTimeout(offlineTimer);
      offlineTimer = undefined;
      retryIn(SILENCE_MS);
      notice.hidden = true;
      if (event.data !== seq) {
        seq = event.data;
        htmx.trigger(document.body, "told");
      }
    };
    source.onerror = () => {
      offlineTimer ??= setTimeout(() => (notice.hidden = false), 4000);
      if (source.readyState === EventSource.CLOSED) retryIn(3000);
    };
  };

  // A failed fetch leaves the page behind, so forget what it was shown and start again.
  document.body.addEventListener("htmx:error", () => {
    seq = undefined;
    retryIn(1000);
  });
  // A browser allows six connections to one server, and pages kept for Back would use them up.
  addEventListener("pagehide", stop);
  addEventListener("pageshow", listen);
  addEventListener("online", listen);
  addEventListener("offline", () => (notice.hidden = false));
  document.addEventListener("visibilitychange", () => (document.hidden ? stop() : listen()));
}

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-veil]")) document.body.classList.toggle("veiled");
});

// The server's markup knows nothing of a section that the player has unfolded.
document.addEventListener("htmx:before:swap", () => {
  const open = [...document.querySelectorAll("#live details[open]")];
  document.addEventListener("htmx:after:swap", () => open.forEach((each) => (each.open = true)), { once: true });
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
