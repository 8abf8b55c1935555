// The chart editor's keys. The server reads every value, so nothing here knows what a cell may hold.
const chart = document.querySelector("#chart");

if (chart) {
  const fields = chart.elements;
  const at = (row, column) => fields[`c:${row}:${column}`];
  const placeOf = (input) => input.name.split(":").slice(1).map(Number);
  const isCell = (element) => element.name?.startsWith("c:");
  const heads = [...chart.querySelectorAll("th[scope=col]")];
  const headingOf = (cell) => heads[placeOf(cell)[1]].querySelector("input");
  const cells = [...fields].filter(isCell);
  let current = cells[0];
  let unsaved = "unsaved" in chart.dataset;
  let timer, asked = 0;

  const check = async () => {
    const mine = ++asked;
    const body = new URLSearchParams([...new FormData(chart)].filter(([, value]) => typeof value === "string"));
    const reply = await fetch(chart.dataset.check, { method: "POST", body }).catch(() => undefined);
    if (!reply?.ok) return;
    const { states, notes } = await reply.json();
    if (mine !== asked) return;
    for (const cell of cells) [cell.parentNode.className, cell.nextSibling.textContent] = states[cell.name];
    document.querySelector("#notes").innerHTML = notes;
  };
  const changed = () => {
    unsaved = true;
    clearTimeout(timer);
    timer = setTimeout(check, 150);
  };

  // "2*4" becomes four cells of 2. Returns the last of them.
  const expand = (cell) => {
    const [, value, times] = cell.value.match(/^(.+?)\s*\*\s*(\d{1,3})$/) ?? [];
    if (!value || !Number(times)) return cell;
    const run = cells.slice(cells.indexOf(cell)).slice(0, Number(times));
    for (const each of run) each.value = value;
    changed();
    return run.at(-1);
  };

  // As far as the next cell that has a value, so that marking where each run starts is enough.
  const fill = (down, right) => {
    const value = current.value || current.placeholder;
    let [row, column] = placeOf(current);
    let next;
    while (value && (next = at((row += down), (column += right))) && !next.value) next.value = value;
    changed();
    (next ?? current).focus();
  };

  const fillRest = () => {
    const isNamed = (cell) => cell.closest("tr").querySelector("th input")?.value !== "" && headingOf(cell)?.value !== "";
    for (const cell of cells.filter(isNamed)) if (!cell.placeholder) cell.value ||= current.value;
    changed();
  };

  chart.addEventListener("focusin", ({ target }) => {
    if (!isCell(target)) return;
    current = target;
    target.select();
  });
  chart.addEventListener("change", ({ target }) => {
    if (isCell(target)) expand(target);
    if (target.type === "file") chart.requestSubmit(fields.bring);
    else changed();
  });
  chart.addEventListener("click", ({ target }) => {
    if (target.dataset.fill === "rest") fillRest();
    else if (target.dataset.fill) fill(...(target.dataset.fill === "down" ? [1, 0] : [0, 1]));
    else if (target.closest(".aid td")) target.closest("td").querySelector("input")?.focus();
  });

  chart.addEventListener("keydown", (event) => {
    const cell = event.target;
    if (event.key === "Enter" && cell.name === "row") {
      event.preventDefault();
      cell.closest("tr").querySelector("td input").focus();
    }
    if (event.key === "Enter" && cell.name === "column") {
      event.preventDefault();
      const next = cell.value && cell.parentNode.nextElementSibling?.querySelector("input");
      (next || cells[0]).focus();
    }
    if (!isCell(cell)) return;
    const [row, column] = placeOf(cell);
    const whole = cell.selectionEnd - cell.selectionStart === cell.value.length;
    const onward = () => cells[cells.indexOf(expand(cell)) + 1];
    const moves = {
      Enter: () => (event.shiftKey ? cells[cells.indexOf(cell) - 1] : (onward() ?? cell)),
      Tab: () => !event.shiftKey && cell.value.includes("*") && onward(),
      ArrowUp: () => at(row - 1, column),
      ArrowDown: () => at(row + 1, column),
      ArrowLeft: () => (whole || cell.selectionEnd === 0) && at(row, column - 1),
      ArrowRight: () => (whole || cell.selectionStart === cell.value.length) && at(row, column + 1),
    };
    const next = moves[event.key]?.();
    if (next || event.key === "Enter") event.preventDefault();
    if (next) next.focus();
  });

  chart.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain");
    const { target } = event;
    const isName = target.name === "row";
    const isHeading = target.name === "column";
    const block = isName ? /[\t\n]/ : /[\t\n;]|\d[ ,]+[-+]?\d/;
    if (!(isCell(target) || isName || isHeading) || !block.test(text.trim())) return;
    event.preventDefault();
    let corner = target;
    if (isName) corner = target.closest("tr").querySelector("td input");
    if (isHeading) corner = at(0, heads.indexOf(target.parentNode));
    [fields["at-row"].value, fields["at-column"].value] = placeOf(corner);
    fields.paste.value = text;
    chart.requestSubmit(fields.bring);
  });

  chart.addEventListener("submit", () => (unsaved = false));
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
  const first = cells.find((cell) => !cell.value && !cell.placeholder);
  const start = first && headingOf(first)?.value === "" ? headingOf(first) : first;
  if (!document.querySelector("#as-read")) start?.focus({ preventScroll: true });
}
