// "It is your turn": the badge, the title, a chime or a buzz, and an account of what was missed.
(() => {
  const { classList, dataset: { home } } = document.body;
  const icon = document.querySelector("link[rel=icon]");
  const HOUR_MS = 3600000;
  // Kept for each game, so that a choice made at one board never sounds in a blind game without its warning.
  const kept = (name) => `${name}${home}`;
  const wants = (alert) => localStorage[kept(alert)] === "true";
  const call = () => document.getElementById("live-content").dataset;

  let audio;
  const ALERTS = {
    vibration: () => navigator.vibrate?.([120, 80, 120]),
    sound: () => audio && [660, 880].forEach((pitch, n) => {
      const [tone, volume, start] = [new OscillatorNode(audio, { frequency: pitch }), new GainNode(audio), audio.currentTime + n * 0.16];
      volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + 0.35);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 0.35);
    }),
  };
  // A browser lets a page make sound only after a tap.
  const wake = () => wants("sound") && (audio ??= new AudioContext()).resume();

  const show = () => {
    const { call: text, commander } = call();
    document.getElementById("commander").textContent = commander;
    const badge = document.querySelector(".tabs .turn");
    Object.assign(badge, { textContent: text, hidden: !text });
    // The browser's own tab is outside the veil.
    const isShown = text && !classList.contains("veiled");
    document.title = `${isShown ? `● ${text} · ` : ""}${document.querySelector("main").dataset.title}`;
    const picture = icon.href.replace(/icon(-call)?\.svg/, isShown ? "icon-call.svg" : "icon.svg");
    if (picture !== icon.href) icon.href = picture;
  };
  let { occasion } = call();
  const follow = (isNews) => {
    const before = occasion.split(" ");
    ({ occasion } = call());
    show();
    const isFresh = occasion && occasion.split(" ").some((each) => !before.includes(each));
    if (isNews && isFresh) Object.keys(ALERTS).filter(wants).forEach((alert) => ALERTS[alert]());
  };
  const arrive = () => {
    follow(false);
    for (const box of document.querySelectorAll("[data-alert]")) box.checked = wants(box.dataset.alert);
  };
  document.addEventListener("htmx:after:swap", () => follow(true));
  document.addEventListener("page", arrive);
  new MutationObserver(show).observe(document.body, { attributeFilter: ["class"] });
  document.addEventListener("change", ({ target: { checked, dataset: { alert } } }) => {
    if (!alert) return;
    localStorage[kept(alert)] = checked;
    wake();
    if (checked) ALERTS[alert]();
  });

  let lastSeen = 0;
  const dismiss = () => {
    const card = document.getElementById("missed");
    if (card) localStorage[kept("missed")] = card.dataset.stamp;
    card?.remove();
  };
  const catchUp = async () => {
    if (document.hidden || Date.now() - lastSeen < HOUR_MS) return;
    lastSeen = Date.now();
    const reply = await fetch(`${home}/missed`).catch(() => undefined);
    if (reply?.status !== 200) return;
    const card = document.createRange().createContextualFragment(await reply.text()).firstElementChild;
    if (card.dataset.stamp === localStorage[kept("missed")]) return;
    document.getElementById("missed")?.remove();
    document.querySelector("main").before(card);
  };
  document.addEventListener("click", ({ target }) => {
    lastSeen = Date.now();
    wake();
    // Later, so that a link in the card is still followed.
    if (target.closest("#missed :is(a, button)")) setTimeout(dismiss);
  });
  document.addEventListener("sending", dismiss);
  document.addEventListener("visibilitychange", catchUp);
  setInterval(catchUp, 60000);
  arrive();
  catchUp();
})();
