// Talking to the server from a map page.
export const page = document.querySelector(".map").dataset;
const OFFLINE = "The laptop did not answer, so nothing is shown as done. Check the Wi-Fi and try again.";

export const address = (path, values = {}) => `${page.url}/${path}?${new URLSearchParams(values)}`;

// Always gives an object: the answer, or `error`. `lost` says that the request may have arrived all the same.
export async function ask(url, form) {
  try {
    const body = form && new URLSearchParams({ ...form, csrf_token: page.token });
    const response = await fetch(url, form && { method: "POST", body });
    if (response.headers.get("Content-Type")?.includes("json")) return await response.json();
    const html = await response.text();
    if (response.ok) return { html };
    const said = new DOMParser().parseFromString(html, "text/html").querySelector(".alert")?.textContent;
    return { error: said || `The laptop refused that (${response.status}).` };
  } catch {
    return { error: OFFLINE, lost: true };
  }
}

// Wraps `ask`, and gives nothing for an answer that a later question has overtaken.
export function latest() {
  let count = 0;
  return async (...question) => {
    const mine = ++count;
    const answer = question.length ? await ask(...question) : null;
    return mine === count ? answer : null;
  };
}

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// An action acts once for each key, so one whose answer was lost can be sent again.
async function send(url, form, anyway) {
  const answer = await ask(url, { ...form, seat: page.seat, ...(anyway && { anyway }) });
  // The page and the map catch up at once, without waiting for the stream.
  if (!answer.error) document.dispatchEvent(new CustomEvent("acted", { detail: answer.seq }));
  return answer;
}
export const act = (action, fields, key, anyway) => send(address("act", fields), { action, key }, anyway);
export const move = (fields, key, anyway) => send(address("move", fields), { key }, anyway);
