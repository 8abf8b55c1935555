// What the pages for counters share.
export const made = (tag, properties = {}) => Object.assign(document.createElement(tag), properties);
export const button = (properties) => made("button", { type: "button", ...properties });

// A field that holds JSON. typed.js hears of each change, and so keeps it through a reload.
export const read = (field, empty) => (field.value ? JSON.parse(field.value) : empty);
export const write = (field, value) => {
  field.value = JSON.stringify(value);
  field.dispatchEvent(new Event("input", { bubbles: true }));
};

// By then typed.js has put back what it kept.
export const loaded = new Promise((resolve) => addEventListener("load", resolve));

// The place in a picture of `count` tiles that shows tile `n`.
export const tileAt = (n, count) => `${(100 * n) / Math.max(1, count - 1)}%`;
