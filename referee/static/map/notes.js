// What the owner has said of the scan that a map cannot hold. A note is a comment among the strokes, so Undo takes it back.
import { page } from "./requests.js";

const NOTES = ["left-out", "no-coast", "no-river"];
const NOTE = /^# (erase )?(\S+) ?: (.*)$/gm;

export function strokeOf(heading, places) {
  const isNote = NOTES.includes(heading.replace(/^erase /, "").trim());
  return `${isNote ? "# " : ""}${heading}: ${places.join(" ")}`;
}

export class Notes {
  constructor(strokes) {
    this.strokes = strokes;
  }

  // By word, its places. Those that were saved stay in this browser, for as long as the scan does.
  read(sheet, strokes = this.strokes) {
    const kept = JSON.parse(localStorage.getItem(`notes ${page.url}`));
    const found = Object.fromEntries(NOTES.map((word) => [word, new Set(kept && kept.scan === sheet.scan?.version ? kept[word] : [])]));
    for (const [, isErased, word, places] of strokes.join("\n").matchAll(NOTE)) {
      for (const place of places.split(" ")) found[word][isErased ? "delete" : "add"](place);
    }
    return found;
  }

  keep(sheet, strokes) {
    const lists = Object.entries(this.read(sheet, strokes)).map(([word, places]) => [word, [...places]]);
    localStorage.setItem(`notes ${page.url}`, JSON.stringify({ scan: sheet.scan?.version, ...Object.fromEntries(lists) }));
  }
}
