// The computer answers at once, so the second half of a slow double tap on Done would end the next move too.
(() => {
  const REST_MS = 900;
  let isResting = false;
  const show = () => {
    for (const button of document.querySelectorAll("form:has([name=ending]) button")) button.disabled = isResting;
  };
  document.addEventListener("submit", ({ target }) => {
    if (!target.elements.ending) return;
    isResting = true;
    setTimeout(() => {
      isResting = false;
      show();
    }, REST_MS);
  });
  for (const name of ["page", "htmx:after:swap"]) document.addEventListener(name, show);
})();
