// The steps that give a chart its picture. They run over the editor, which is never left.
import { markCorners } from "./chart_corners.js";
import { rule } from "./chart_ruling.js";
import { showStrip } from "./chart_strip.js";

const UNANSWERED = "The laptop did not answer. Try again.";
const dialog = document.querySelector("#picture-steps");
const [alert, busy, steps] = [".alert", ".busy", ".steps"].map((part) => dialog.querySelector(part));
const panel = () => document.querySelector("#picture");
const starts = { corners: markCorners, ruling: rule };
let underWay;

const say = (text = "") => Object.assign(alert, { textContent: text, hidden: !text });
const setBusy = (request) => {
  underWay = request;
  busy.hidden = !request;
  steps.inert = Boolean(request);
  dialog.classList.toggle("htmx-request", Boolean(request));
};

// Earlier steps stay, hidden, so that Back finds the corners where they were.
const show = (part) => {
  if (part.id === "picture") {
    panel().replaceWith(part);
    dialog.close();
    return showStrip(part, true);
  }
  if (steps.lastElementChild?.dataset.is === part.dataset.is) steps.lastElementChild.remove();
  for (const earlier of steps.children) earlier.hidden = true;
  steps.append(part);
  starts[part.dataset.is]?.(part);
};

const go = async (address, body) => {
  if (underWay) return;
  if (!dialog.open) dialog.showModal();
  say();
  setBusy(new AbortController());
  const { signal } = underWay;
  try {
    let reply = await fetch(address, { method: body ? "POST" : "GET", body, signal });
    while (reply.headers.has("Refresh")) reply = await fetch(reply.url, { signal });
    const page = document.createElement("template");
    page.innerHTML = await reply.text();
    const part = page.content.querySelector("[data-is], #picture");
    if (part) show(document.adoptNode(part));
    else say(page.content.querySelector("main .alert")?.textContent ?? UNANSWERED);
  } catch {
    if (signal.aborted) return;
    say(UNANSWERED);
  }
  setBusy();
};

dialog.addEventListener("close", () => {
  underWay?.abort();
  setBusy();
  steps.replaceChildren();
});
document.addEventListener("click", ({ target, detail }) => {
  const opener = target.closest("[data-step]");
  if (opener) go(opener.dataset.step);
  if (target.closest("[data-close]")) dialog.close();
  if (target.closest("[data-back]") && detail < 2) {
    say();
    steps.lastElementChild.remove();
    if (steps.lastElementChild) steps.lastElementChild.hidden = false;
    else dialog.close();
  }
});
dialog.addEventListener("change", ({ target }) => {
  if (target.type !== "file" || !target.files.length) return;
  target.form.requestSubmit();
  // Or the same file could not be chosen again.
  target.value = "";
});
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.closest("#picture, #picture-steps")) return;
  event.preventDefault();
  const body = new FormData(form);
  if (!("posts" in form.dataset)) return go(`${form.action}?${new URLSearchParams(body)}`);
  if (!body.has("was")) body.set("was", panel().dataset.seal ?? "");
  go(form.action, body);
});
showStrip(panel(), false);
