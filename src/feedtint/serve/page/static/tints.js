// How the parts of a tint look, in every view.

import { el } from "./dom.js";
import { pick } from "./picker.js";

export const LANGUAGES = { en: "English", hi: "Hindi", "hi-Latn": "Hinglish", zh: "Chinese" };
export const langOf = (tint) => (tint.language in LANGUAGES ? tint.language : null);
export const chip = (text, tone = "plain") => text && el(`span.chip.${tone}`, {}, text);
export const brandChip = ({ name, sentiment }) => chip(`${name}: ${sentiment.label}`, sentiment.label);

/** The text, with brands marked by sentiment and `words` underlined. Offsets count code points. */
export function marked(text, brands, words = []) {
  const points = Array.from(text);
  const mentions = brands.flatMap((brand) => brand.mentions).sort((a, b) => a.start - b.start);
  const weighty = points.map(() => false);
  for (const [start, end] of words) weighty.fill(true, start, end);

  const runs = (start, end) => {
    const parts = [];
    for (let at = start + 1; at <= end; at++) {
      if (at < end && weighty[at] === weighty[start]) continue;
      const piece = points.slice(start, at).join("");
      parts.push(weighty[start] ? el("u", {}, piece) : piece);
      start = at;
    }
    return parts;
  };

  const parts = [];
  let done = 0;
  for (const { start, end, sentiment } of mentions) {
    if (start < done) continue;
    const brand = el(`mark.${sentiment.label}`, { title: sentiment.label }, runs(start, end));
    parts.push(runs(done, start), brand);
    done = end;
  }
  return [parts, runs(done, points.length)];
}

/** A row of a list: its emoji, which is the button to correct it, then `content`. */
export function row({ text, tint, kind, cut }, ...content) {
  const shown = tint.emoji.join("");
  const name = (emoji) => `${emoji || "No emoji"}: pick a better one`;
  const saved = (emoji) => {
    button.textContent = (emoji ?? shown) || "+";
    button.setAttribute("aria-label", name(emoji ?? shown));
    button.classList.toggle("corrected", Boolean(emoji));
  };
  const click = () => pick({ text, kind, offered: (tint.candidates ?? []).map((one) => one.label), saved });
  const button = el("button.emoji", { click, title: "Pick a better emoji", "aria-haspopup": "dialog" });
  saved(null);
  // Only the start of a long text is here, and that is not the text to learn from.
  return el("li", {}, cut ? el("span.emoji", {}, shown) : button, el("div", {}, content));
}

export function labels(tint) {
  const mood = tint.reader_emotion?.label;
  return [
    chip(tint.topic?.label),
    mood !== "neutral" && chip(mood),
    tint.gravity?.label === "grave" && chip("grave"),
    chip(tint.prediction?.label),
    tint.brands.map(brandChip),
  ];
}
