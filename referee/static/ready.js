// Typing a counter's ratings in one run: a full cell moves on by itself. A 1 waits, since it may begin 10 to 19.
(() => {
  const form = document.getElementById("named");
  const cells = [...form.querySelectorAll("input[data-digits]")];
  const lineOf = (cell) => cell.closest(".named");
  const isQuantity = (cell) => cell === lineOf(cell).querySelector("input[data-digits]");
  // The cell to which its typist has come back, to add a digit.
  let reopened;

  const go = (cell) => {
    (cell ?? form.querySelector(".primary")).focus();
    cell?.select();
  };
  // A number that the rulebook prints is passed over, and so are the ratings of a counter of which there are none.
  const moveOn = (from) => {
    const hasNone = isQuantity(from) && from.value === "0";
    const later = cells.slice(cells.indexOf(from) + 1).filter((cell) => !hasNone || lineOf(cell) !== lineOf(from));
    reopened = undefined;
    go(later.find((cell) => !(isQuantity(cell) && cell.value)));
  };

  form.addEventListener("beforeinput", (event) => {
    if (!cells.includes(event.target) || !/^[ .,-]$/.test(event.data ?? "")) return;
    event.preventDefault();
    moveOn(event.target);
  });
  form.addEventListener("input", ({ target, inputType }) => {
    if (!cells.includes(target) || inputType !== "insertText") return;
    const mayGrow = target === reopened || target.value === "1";
    if (/^\d+$/.test(target.value) && target.value.length >= (mayGrow ? 2 : target.dataset.digits)) moveOn(target);
  });
  form.addEventListener("keydown", (event) => {
    const { target, key } = event;
    const before = cells[cells.indexOf(target) - 1];
    if (!cells.includes(target) || !(key === "Enter" || (key === "Backspace" && !target.value && before))) return;
    event.preventDefault();
    if (key === "Enter") return moveOn(target);
    reopened = before;
    before.focus();
    before.setSelectionRange(before.value.length, before.value.length);
  });
  if (matchMedia("(hover: hover)").matches) go(form.querySelector(".wrong input[data-digits]") ?? cells.find((cell) => !cell.value) ?? cells[0]);
})();
