// A citation opens over the page that has it.
document.addEventListener("click", async (event) => {
  event.target.closest("#explanation footer button")?.closest("dialog").close();
  const link = event.target.closest("a.rule[href]");
  const { rules } = document.body.dataset;
  if (!link || !rules || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const reply = await fetch(`${link.href}&title=${rules}`).catch(() => undefined);
  const sheet = document.getElementById("explanation");
  if (reply?.ok) sheet.firstElementChild.innerHTML = await reply.text();
  else sheet.firstElementChild.textContent = reply ? "Referee has nothing on that section." : "The laptop cannot be reached.";
  if (!sheet.open) sheet.showModal();
  sheet.scrollTop = 0;
});

// For a refusal that a script shows: its closing citation opens too.
function showRefusal(element, text) {
  const [, reason, section] = text.match(/^(.*) \[([^\]]+)\]$/s) ?? [, text];
  const link = Object.assign(document.createElement("a"), { className: "rule", href: `/rules?at=${encodeURIComponent(section)}`, textContent: section });
  element.replaceChildren(reason, ...(section ? [" ", link] : []));
}
