// A scenario's settings are saved before any other button or link on their page acts.
(() => {
  const settings = document.getElementById("settings");
  // Settings that were refused wait for their own button, which may overwrite what another tab saved.
  const isRefused = "refused" in settings.dataset;
  let isUnsaved = isRefused;
  let isSaving = false;

  const saveFirst = async (event, goOn) => {
    if (!isUnsaved || isRefused) return;
    event.preventDefault();
    if (isSaving) return;
    isSaving = true;
    const body = new URLSearchParams(new FormData(settings));
    const page = await fetch(settings.action, { method: "POST", body })
      .then((reply) => reply.ok && reply.text())
      .catch(() => undefined);
    isSaving = false;
    if (!page) return settings.requestSubmit(); // Its own page says what is wrong.
    // A download leaves this page open, so the form must know what now stands.
    settings.replaceChildren(...new DOMParser().parseFromString(page, "text/html").getElementById("settings").childNodes);
    isUnsaved = false;
    goOn();
  };

  for (const type of ["input", "change"]) settings.addEventListener(type, () => (isUnsaved = true));
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) saveFirst(event, () => link.click());
  });
  document.addEventListener("submit", (event) => {
    const { target, submitter } = event;
    if (target === settings) isUnsaved = false;
    else saveFirst(event, () => target.requestSubmit(submitter));
  });
  addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
})();
