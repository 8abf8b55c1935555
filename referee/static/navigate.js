// A seat's links and forms replace the middle of its page, so that its stream, its scripts and its map stay alive.
// Nothing is kept for Back, which asks the server again. Without this file every one is an ordinary page.
(() => {
  const { home } = document.body.dataset;
  const UNSENT = "The laptop did not answer, so this may not have been done. Send it again: it acts only once.";
  const address = ({ pathname, search }) => pathname + search;
  const tell = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
  let shown = address(location);
  let underWay, isSending;

  const isOurs = (url) => url.origin === location.origin && `${url.pathname}/`.startsWith(`${home}/`);
  const warn = (form, text) => {
    const alert = form.querySelector(".alert") ?? Object.assign(document.createElement("p"), { className: "alert", role: "alert" });
    Object.assign(alert, { className: "alert", textContent: text });
    if (!alert.isConnected) form.prepend(alert);
    alert.scrollIntoView({ block: "nearest" });
  };

  const show = (main, url, how) => {
    const isSame = address(url) === shown;
    if (!how.isReturn) {
      history.replaceState({ top: scrollY }, "");
      history[isSame ? "replaceState" : "pushState"](null, "", url);
    }
    shown = address(url);
    document.querySelector("main").replaceWith(main);
    document.title = main.dataset.title;
    for (const tab of document.querySelectorAll(".tabs a")) tab.ariaCurrent = tab.dataset.tab === main.dataset.tab ? "page" : null;
    htmx.process(main);
    tell("drawing");
    scrollTo(0, how.isReturn ? (history.state?.top ?? 0) : 0);
    // A screen reader starts again from the top, as on a new page.
    main.focus({ preventScroll: true });
    tell("page", { isReturn: how.isReturn });
  };

  async function go(url, how = {}) {
    const { form, body } = how;
    underWay?.abort();
    const mine = (underWay = new AbortController());
    isSending = Boolean(form);
    document.body.classList.add("htmx-request");
    try {
      const reply = await fetch(url, { method: form ? "POST" : "GET", body, headers: { "Referee-Part": "main" }, signal: mine.signal });
      const page = document.createElement("template");
      page.innerHTML = reply.headers.get("Content-Type")?.includes("html") ? await reply.text() : "";
      const main = page.content.querySelector("main");
      const arrived = new URL(reply.url);
      arrived.hash = url.hash;
      if (main?.dataset.home === home) show(document.adoptNode(main), arrived, how);
      else if (form && !reply.redirected) warn(form, main?.querySelector(".alert")?.textContent ?? UNSENT);
      else {
        location[how.isReturn ? "replace" : "assign"](arrived);
        // A page takes this one's place, so it stays busy. A download does not.
        if (main && !reply.headers.has("Content-Disposition")) return addEventListener("pageshow", rest, { once: true });
      }
    } catch {
      if (mine.signal.aborted) return;
      if (form) warn(form, UNSENT);
      tell("unreachable");
    }
    rest();
  }

  function rest() {
    isSending = false;
    document.body.classList.remove("htmx-request");
    tell("settled");
  }

  document.addEventListener("click", (event) => {
    // The second half of a double tap would land on whatever the first has brought up.
    if (event.detail > 1 && event.target.closest("main :is(a, form button)")) return event.preventDefault();
    const link = event.target.closest("a[href]");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || link.target) return;
    // A message is drawn once for every address, so it holds only the hex that it points at.
    const url = new URL(link.dataset.at ? `${home}/map?at=${link.dataset.at}` : link.href, location);
    if (!isOurs(url) || link.hasAttribute("download") || (url.hash && address(url) === shown)) return;
    event.preventDefault();
    if (!isSending) go(url);
  });
  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (event.defaultPrevented || form.method !== "post" || !form.elements.seat) return;
    // A form that can carry a file is the browser's to send.
    if (form.enctype === "multipart/form-data") return;
    event.preventDefault();
    if (isSending) return;
    tell("sending");
    go(new URL(form.getAttribute("action"), location), { form, body: new URLSearchParams(new FormData(form, submitter)) });
  });
  addEventListener("popstate", () => address(location) !== shown && go(new URL(location), { isReturn: true }));
})();
