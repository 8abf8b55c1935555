// The veil, refusals that no longer apply, unfolded sections, number fields and printing.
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

// A refusal goes once its cause may have. It keeps its room, so that nothing moves under a thumb.
(() => {
  const standing = (scope, selector) => [...scope.querySelectorAll(`:is(${selector}):not(.mended)`)];
  const mend = (message) => {
    message.classList.add("mended");
    message.closest(".wrong")?.classList.remove("wrong");
  };
  document.addEventListener("input", ({ target }) => {
    const { form } = target;
    if (!form || target.type === "search") return;
    const own = standing(target.closest(".field") ?? target, ".error");
    own.forEach(mend);
    // A host's page may list faults that are put right one by one, so only a field's own error takes its alert along.
    if (standing(form, ".field .error").length || !(own.length || form.elements.seat)) return;
    standing(form.elements.seat ? form : form.closest("main"), "p.alert[role=alert]").forEach(mend);
  });
  // News can end a cause too: the phase has come, or the question has been answered.
  const causes = () => JSON.parse(document.getElementById("causes")?.dataset.causes ?? "[]");
  let before = causes();
  document.addEventListener("page", () => (before = causes()));
  document.addEventListener("htmx:after:swap", () => {
    const gone = before.filter((cause) => !causes().includes(cause));
    before = causes();
    const isOver = (message) => gone.some((cause) => message.textContent.includes(cause));
    standing(document, "#untimely, form :is(.alert, .error)").filter(isOver).forEach(mend);
  });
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
