// A fold in a form fetches its rows when it is opened, and its box ticks all of them.
document.addEventListener(
  "toggle",
  ({ target }) => target.open && target.querySelector(":scope.fold > [hx-trigger=opened]")?.dispatchEvent(new Event("opened")),
  true,
);

// A tap on the only row in sight of a list that needs one means "this one", though it is ticked already.
document.addEventListener("click", (event) => {
  const { target } = event;
  const list = target.type === "checkbox" && !target.checked && target.closest("fieldset[data-needed]");
  if (!list) return;
  const isInSight = (box) => box !== target && !box.closest("fieldset details");
  const hasOthers = list.querySelector("details[open], :checked") || [...list.querySelectorAll("[type=checkbox]")].some(isInSight);
  if (!hasOthers) event.preventDefault();
});

document.addEventListener("input", ({ target, isTrusted }) => {
  const branch = target.closest(".branch");
  if (!isTrusted || !branch || target.type !== "checkbox") return;
  const within = (each) => [...each.querySelectorAll(":scope > details input")];
  const changed = target.closest(".all") ? within(branch) : [];
  for (const each of changed) each.checked = target.checked;
  for (let above = branch; above; above = above.parentElement.closest(".branch")) {
    const box = above.querySelector(":scope > .all input");
    if (!box || box === target) continue;
    box.checked = within(above).every((each) => each.checked);
    changed.push(box);
  }
  for (const each of target.closest("fieldset").querySelectorAll(".branch")) {
    const picked = new Set([...each.querySelectorAll(":checked")].flatMap((field) => field.value.split("\t"))).size;
    each.querySelector(".count span").textContent = picked ? `${picked} of ` : "";
  }
  // So that what is kept of the form follows: once for each name.
  for (const each of new Map(changed.map((field) => [field.name, field])).values()) {
    each.dispatchEvent(new Event("input", { bubbles: true }));
  }
});
