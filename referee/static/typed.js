// What is typed into a form outlives a swap by htmx, a reload and Back. It stays in this tab, until it is sent.
(() => {
  const SENT = "sent";
  // Read and written in one place each, since a browser may be set to keep nothing.
  const kept = (work) => {
    try {
      return work(sessionStorage);
    } catch {}
  };
  let here, typed;
  const open = (isReturn) => {
    here = `typed ${location.pathname}${location.search}`;
    // The server may have answered, but only another page shows that what was sent has arrived.
    kept((storage) => {
      if ("unseated" in document.body.dataset) storage.clear();
      if (!isReturn) for (const key of [here, storage.getItem(SENT), SENT]) storage.removeItem(key);
    });
    typed = new Map(JSON.parse(kept((storage) => storage.getItem(here)) ?? "[]"));
  };
  open(performance.getEntriesByType("navigation")[0]?.type !== "navigate");
  // Those after a field that has changed, where the server decides what still holds.
  const doubted = new Set();

  const isTick = (field) => ["checkbox", "radio"].includes(field.type);
  const isKept = (field) =>
    field.name && field.form?.method === "post" && field.matches("input:not([type=hidden], [type=file]), select, textarea");
  const keyOf = (field) => `${field.form.getAttribute("action")} ${field.name} ${isTick(field) ? "" : field.id}`;
  const groups = () => {
    const found = new Map();
    for (const field of [...document.querySelectorAll("input, select, textarea")].filter(isKept)) {
      if (!found.has(keyOf(field))) found.set(keyOf(field), []);
      found.get(keyOf(field)).push(field);
    }
    return found;
  };
  const valuesOf = (fields) => fields.filter((field) => !isTick(field) || field.checked).map((field) => field.value);
  const save = () => kept((storage) => storage.setItem(here, JSON.stringify([...typed])));

  document.addEventListener("input", ({ target }) => {
    if (!isKept(target)) return;
    const all = groups();
    const key = keyOf(target);
    typed.set(key, valuesOf(all.get(key)));
    doubted.delete(key);
    if (target.closest("[data-leads]") && target.type !== "search") {
      const keys = [...all.keys()];
      for (const later of keys.slice(keys.indexOf(key) + 1)) if (all.get(later)[0].form === target.form) doubted.add(later);
    }
    save();
  });

  // Returns a field that it has changed, if any.
  const put = (fields, values) => {
    const options = isTick(fields[0]) ? fields : fields[0].options;
    if (options && !values.every((value) => [...options].some((each) => each.value === value))) return undefined;
    fields.forEach((field, n) => (isTick(field) ? (field.checked = values.includes(field.value)) : (field.value = values[n] ?? "")));
    return fields[0];
  };
  const putBack = (drawn) => {
    const changed = [];
    for (const [key, fields] of groups()) {
      const isDoubted = drawn.contains(fields[0]) && drawn.id !== "live" && doubted.delete(key);
      if (!drawn.contains(fields[0]) || !typed.has(key) || String(typed.get(key)) === String(valuesOf(fields))) continue;
      const field = !isDoubted && put(fields, typed.get(key));
      if (!field) typed.delete(key);
      else changed.push(field);
      // The fields after it are drawn again, and are then filled in their turn.
      if (field && field.closest("[data-leads]")) break;
    }
    return changed;
  };
  const tell = (field) => field?.dispatchEvent(new Event("change", { bubbles: true }));

  let caret, last;
  document.addEventListener("htmx:before:swap", () => {
    const field = document.activeElement;
    caret = field?.id && isKept(field) ? [field.id, field.selectionStart, field.selectionEnd] : undefined;
  });
  // In the same task as the swap, so that no keystroke falls between the two.
  document.addEventListener("htmx:before:settle", ({ target }) => {
    last = putBack(target).at(-1);
    const field = caret && document.getElementById(caret[0]);
    if (field && field !== document.activeElement) field.focus({ preventScroll: true });
    if (field && typeof caret[1] === "number") field.setSelectionRange(caret[1], caret[2]);
  });
  document.addEventListener("htmx:after:swap", () => {
    if (last?.closest("[data-leads]")) tell(last);
    last = undefined;
  });
  document.addEventListener("submit", ({ target }) => target.method === "post" && kept((storage) => storage.setItem(SENT, here)));
  document.addEventListener("page", ({ detail }) => {
    open(detail.isReturn);
    doubted.clear();
    tell(putBack(document.body).at(-1));
  });
  addEventListener("load", () => {
    // Left to itself, htmx may begin to listen only after this.
    htmx.process(document.body);
    tell(putBack(document.body).at(-1));
  });
})();
