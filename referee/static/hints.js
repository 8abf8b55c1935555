// A page holds every hint that applies. This shows the first that the device has not put away, however the page is redrawn.
(() => {
  const [KEY, ALL] = ["hints-put-away", "*"];
  const sheet = new CSSStyleSheet();
  document.adoptedStyleSheets.push(sheet);
  let away = [];

  const show = () => {
    const fresh = `.tip:not(${away.map((id) => `[data-hint="${CSS.escape(id)}"]`).join() || "[hidden]"})`;
    sheet.replaceSync(away.includes(ALL) ? "" : `${fresh}:not(${fresh} ~ *) { display: block; }`);
  };
  try {
    away = JSON.parse(localStorage.getItem(KEY)) ?? [];
  } catch {
    // Without storage a hint stays away only as long as the page.
  }
  show();

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-put-away], [data-hints-again]");
    // The second half of a double tap would put away the next hint unread.
    if (!button || event.detail > 1) return;
    const { putAway } = button.dataset;
    away = putAway ? [...away, putAway] : [];
    show();
    if (!putAway) button.nextElementSibling.hidden = false;
    try {
      localStorage.setItem(KEY, JSON.stringify(away));
    } catch {
      // As above.
    }
  });
})();
