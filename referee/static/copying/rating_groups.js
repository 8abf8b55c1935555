// Typing each group of like crops once. A crop that is taken out gets a field of its own.
import { button, loaded, made, read, tileAt, write } from "./counter_parts.js";

await loaded;
const form = document.querySelector("#groups");
const sections = [...form.querySelectorAll(".group")];
const STRIP = Number(form.dataset.strip);
const AT_FIRST = matchMedia("(min-width: 48rem)").matches ? STRIP : 11;
const AT_A_TIME = 10 * STRIP;
const errors = JSON.parse(form.dataset.errors);
// What is typed for each crop that is taken out, by the name of its field.
const odd = read(form.elements.odd, {});
const fields = () => [...form.querySelectorAll(".group input")];

function pictured(crop, section, n) {
  const start = n - (n % STRIP);
  const tiles = Math.min(STRIP, section.dataset.count - start);
  crop.classList.add("crop");
  crop.style.backgroundImage = `url("${form.dataset.picture}?group=${section.dataset.group}&start=${start}")`;
  crop.style.backgroundSize = `${100 * tiles}% 100%`;
  crop.style.backgroundPositionX = tileAt(n - start, tiles);
  return crop;
}
function tally() {
  const all = fields();
  form.querySelector(".foot [role=status]").textContent = `${all.filter((field) => field.value.trim()).length} of ${all.length} typed`;
}
function keepOdd(section) {
  write(form.elements.odd, odd);
  section.querySelectorAll(".members .crop").forEach((crop, n) => (crop.disabled = `g${section.dataset.group}-${n}` in odd));
}
function takeOut(section, n) {
  const name = `g${section.dataset.group}-${n}`;
  const field = Object.assign(section.querySelector("input").cloneNode(), { id: name, name, value: (odd[name] ??= ""), ariaLabel: "Its own value" });
  const row = section.appendChild(made("div", { className: "odd" }));
  const back = button({ className: "quiet", textContent: "Put back" });
  row.append(pictured(made("span"), section, n), field, back);
  field.addEventListener("input", () => {
    odd[name] = field.value;
    keepOdd(section);
  });
  back.addEventListener("click", () => {
    delete odd[name];
    row.remove();
    keepOdd(section);
  });
  keepOdd(section);
  return field;
}
function show(section, most) {
  const members = section.querySelector(".members");
  members.querySelector(".quiet")?.remove();
  const end = Math.min(section.dataset.count, members.children.length + most);
  for (let n = members.children.length; n < end; n++) {
    const crop = button({ ariaLabel: `Take out number ${n + 1}`, disabled: `g${section.dataset.group}-${n}` in odd });
    members.appendChild(pictured(crop, section, n)).addEventListener("click", () => takeOut(section, n).focus());
  }
  if (end === Number(section.dataset.count)) return;
  const more = members.appendChild(button({ className: "quiet", textContent: `${section.dataset.count - end} more` }));
  more.addEventListener("click", () => show(section, AT_A_TIME));
}
let last;
function moveOn(from) {
  const all = fields();
  const next = all[all.indexOf(from) + 1];
  if (!next) return form.querySelector("#save").focus();
  next.focus({ preventScroll: true });
  next.select();
  next.closest(".odd, .group").scrollIntoView({ block: "start" });
}

const nearing = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((each) => each.isIntersecting)) {
      nearing.unobserve(target);
      show(target, AT_FIRST);
    }
  },
  { rootMargin: "100% 0px" },
);
for (const section of sections) {
  section.style.setProperty("--tile", section.dataset.tile);
  nearing.observe(section);
}
for (const name of Object.keys(odd)) {
  const [group, n] = name.slice(1).split("-").map(Number);
  takeOut(sections[group], n);
}
for (const [name, textContent] of Object.entries(errors)) {
  form.elements[name].parentNode.classList.add("wrong");
  form.elements[name].parentNode.append(made("p", { className: "error", textContent }));
}

form.addEventListener("input", tally);
form.addEventListener("focusin", ({ target }) => target.matches(".group input") && (last = target));
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(".group input")) return;
  event.preventDefault();
  moveOn(event.target);
});
form.addEventListener("click", ({ target }) => {
  // A phone's number pad may have no Enter.
  if (target.matches("[data-next]")) moveOn(last);
  if (!target.matches("[data-blank]")) return;
  const field = target.previousElementSibling;
  field.value = "-";
  field.dispatchEvent(new Event("input", { bubbles: true }));
  moveOn(field);
});
tally();
if (!form.querySelector(".question")) (form.querySelector(".wrong input") ?? fields().find((field) => !field.value))?.focus();
