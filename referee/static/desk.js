// The umpire's desk counts each wait by the laptop's clock, which stamped it.
(() => {
  const ahead = Date.parse(document.currentScript.dataset.now) - Date.now();
  const LONG_S = 300;

  function inWords(seconds) {
    const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(Math.floor);
    if (days) return `${days} d ${hours} h`;
    if (hours) return `${hours} h ${minutes} min`;
    return minutes ? `${minutes} min ${seconds % 60} s` : `${seconds} s`;
  }

  function tick() {
    for (const time of document.querySelectorAll("#desk time")) {
      const seconds = Math.max(0, Math.floor((Date.now() + ahead - Date.parse(time.dateTime)) / 1000));
      const text = Number.isNaN(seconds) ? "" : inWords(seconds);
      if (time.textContent !== text) time.textContent = text;
      time.toggleAttribute("data-long", seconds >= LONG_S);
    }
  }

  tick();
  setInterval(tick, 1000);
  // News and a change of page both bring the times back empty.
  new MutationObserver(tick).observe(document.body, { childList: true, subtree: true });
})();
