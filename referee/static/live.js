// A seat's page follows its game, and says truly when it cannot.
(() => {
  const { stream: streamUrl, home: homeUrl } = document.body.dataset;
  const notice = document.querySelector(".offline");
  // The server ends a stream after 25 s, so a longer silence means that the connection has died unnoticed.
  const SILENCE_MS = 32000;
  // Signed out, restored or deleted: the home page says which.
  const UNSEATED = [401, 403, 404, 409, 410];
  // A browser allows six connections to one server, so only its newest tabs hold a stream and the rest poll.
  const MOST_STREAMS = 3;
  const tabs = new BroadcastChannel("streams");
  const tab = Math.random();
  const newerTabs = new Set();
  // What the page shows, and the last that the server has said.
  let { seq } = document.querySelector("main").dataset;
  let latest = seq;
  let source, offlineTimer, retryTimer;
  let isSending = false;
  let isBehind = false;

  // So does one that is out of sight, whose title can still say that it is the seat's turn.
  const isCrowded = () => document.hidden || newerTabs.size >= MOST_STREAMS;
  const stop = () => {
    source?.close();
    source = undefined;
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
  const askWhy = async () => {
    retryIn(3000);
    const reply = await fetch(`${streamUrl}?poll`).catch(() => undefined);
    if (UNSEATED.includes(reply?.status)) location.replace(homeUrl);
  };
  const hear = (news) => {
    latest = String(Math.max(latest, news));
    document.dispatchEvent(new CustomEvent("news", { detail: +latest }));
    if (latest === seq || isSending) return;
    seq = latest;
    htmx.trigger(document.body, "told");
  };
  const listen = () => {
    stop();
    source = new EventSource(isCrowded() ? `${streamUrl}?poll` : streamUrl);
    retryIn(SILENCE_MS);
    source.onmessage = (event) => {
      clearTimeout(offlineTimer);
      offlineTimer = undefined;
      retryIn(SILENCE_MS);
      notice.hidden = !isBehind;
      hear(event.data);
    };
    source.onerror = ({ target }) => {
      offlineTimer ??= setTimeout(() => (notice.hidden = false), 4000);
      if (target.readyState === EventSource.CLOSED) askWhy();
    };
  };
  const leave = () => {
    stop();
    tabs.postMessage({ tab, listens: false });
  };
  const arrive = () => {
    newerTabs.clear();
    tabs.postMessage({ tab, listens: !document.hidden });
    listen();
  };
  tabs.onmessage = ({ data }) => {
    const wasCrowded = isCrowded();
    data.listens ? newerTabs.add(data.tab) : newerTabs.delete(data.tab);
    if (source && isCrowded() !== wasCrowded) listen();
  };

  // A failed fetch leaves the page behind, so forget what it was shown and start again.
  const failed = ({ target }) => {
    if (target.id !== "live") return;
    seq = undefined;
    isBehind = true;
    retryIn(1000);
  };
  document.addEventListener("htmx:error", failed);
  document.addEventListener("htmx:response:error", failed);
  document.addEventListener("htmx:before:swap", (event) => {
    if (event.target.id !== "live" || event.detail.ctx.response.status !== 200) return;
    isBehind = false;
    notice.hidden = true;
    if (!isSending) return;
    event.preventDefault();
    seq = undefined;
  });
  // While a form is on its way the page holds still, or a second tap would land on the next phase's button.
  document.addEventListener("sending", () => (isSending = true));
  document.addEventListener("page", () => {
    ({ seq } = document.querySelector("main").dataset);
    isBehind = false;
    notice.hidden = true;
  });
  document.addEventListener("settled", () => {
    isSending = false;
    hear(seq ?? 0);
  });
  document.addEventListener("acted", ({ detail }) => hear(detail));
  document.addEventListener("unreachable", () => {
    notice.hidden = false;
    retryIn(1000);
  });

  addEventListener("pagehide", leave);
  addEventListener("pageshow", arrive);
  addEventListener("online", arrive);
  addEventListener("offline", () => (notice.hidden = false));
  addEventListener("focus", () => isCrowded() && arrive());
  document.addEventListener("visibilitychange", arrive);
})();
