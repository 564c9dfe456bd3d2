// The view that tints a text as it is typed.

import { newestOnly, pause, post } from "./api.js";
import { $, el, fill, number, onTyped, percent } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { loadNames, nameOf, pick } from "./picker.js";
import { LANGUAGES, brandChip, chip, langOf, marked } from "./tints.js";

const LONGEST = 2000;
const TYPING_PAUSE = 120;
const SPEAKING_PAUSE = 800;
const SOURCES = {
  model: "the subject",
  house: "your house style",
  keyword: "named in the text",
  rule: "your rule",
  topic: "the topic",
  emotion: "how readers may feel",
  tact: "a sober sign",
};
const TACT = {
  grave: "This reads as grave news, so only a sober emoji is allowed.",
  serious: "This reads as serious, so nothing cheerful or playful is allowed.",
  ordinary: "Cheer needs plainly harmless news, and mourning needs grave news.",
};
const kinds = [...$("kind").querySelectorAll("input")];
const speak = newestOnly((words) => fill($("spoken"), words), () => {});
const run = newestOnly(show, (error) => show(null, error.message));

function update(wait) {
  const text = $("text").value;
  const kind = kinds.find((one) => one.checked).value;
  run(async (signal) => {
    if (!text.trim()) return null;
    if (Array.from(text).length > LONGEST) {
      throw new Error(`This box takes up to ${number(LONGEST)} characters. Drop a longer text as a file.`);
    }
    await pause(wait);
    const [answer] = await Promise.all([post("try", { text, kind }, signal), loadNames()]);
    return { ...answer, text, kind };
  });
}

function show(answer, problem) {
  fill($("try-problem"), problem);
  fill($("result"), answer && card(answer));
  speak(() => pause(SPEAKING_PAUSE).then(() => answer && summary(answer)));
}

function summary(answer) {
  const { tint } = answer;
  const names = tint.emoji.map((one) => nameOf(one) ?? one).join(", ");
  const brands = tint.brands.map((one) => `${one.name}: ${one.sentiment.label}.`);
  return [names ? `${names}.` : whyNone(answer), TACT[heldBack(answer)], ...brands].filter(Boolean).join(" ");
}

function heldBack({ tint, held }) {
  const level = tint.gravity?.label;
  return level === "ordinary" && !held.length ? null : level;
}

function whyNone({ tint, text }) {
  if (!tint.language) return "No emoji: there are no words to read.";
  if (tint.language === "other") return "No emoji: this is not in one of the four languages.";
  const own = /^\p{Extended_Pictographic}|[\p{Emoji_Presentation}\ufe0f]$/u.test(text.trim());
  return own ? "No emoji: it has its own already." : "No emoji fits well enough.";
}

function card(answer) {
  const { tint, text, words, reasons } = answer;
  const level = heldBack(answer);
  const grounds = reasons.find((one) => !one.emoji)?.words ?? [];
  const given = reasons.filter((one) => one.emoji);
  return el("article.card.result", { "aria-label": "Result" },
    el("div.verdict", {},
      tint.emoji.length && el("div.emoji", { id: "emoji" }, tint.emoji.join("")),
      el("div", {},
        el("p.sentence", { lang: langOf(tint), dir: "auto" }, marked(text, tint.brands, words)),
        tint.emoji.length ? null : el("p", {}, whyNone(answer)),
        facts(tint))),
    level && el("p.notice", { id: "tact" },
      el("strong", {}, "Tact held back. "), TACT[level],
      grounds.length && el("span.chips", {}, "It went by ", grounds.map((word) => wordChip(word, tint)))),
    tint.candidates.length && el("div.columns", {},
      part("Alternatives", el("ol.scores", {}, tint.candidates.map((one) => score(one, answer)))),
      el("div", {},
        given.length && part("Words that mattered", el("ul.reasons", {}, given.map((one) => reason(one, tint)))),
        tint.brands.length && part("Brands", el("p.chips", {}, tint.brands.map(brandChip))))),
    tint.language && actions(answer));
}

const part = (title, content) => el("section", {}, el("h3", {}, title), content);
const wordChip = (word, tint) => [el("bdi.chip", { lang: langOf(tint) }, word), " "];

function facts(tint) {
  const shown = {
    Language: LANGUAGES[tint.language],
    Topic: tint.topic?.label,
    Mood: tint.reader_emotion?.label,
    Sentiment: tint.sentiment?.label,
    Prediction: tint.prediction?.label,
  };
  const pairs = Object.entries(shown).filter(([, value]) => value);
  return el("dl.facts", {}, pairs.map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value))));
}

function score({ label, score }, { tint, held }) {
  const chosen = tint.emoji.includes(label);
  const bar = el("span.bar", { "aria-hidden": "true" });
  bar.style.setProperty("--share", score);
  return el(chosen ? "li.chosen" : "li", {},
    el("span.emoji", { "aria-hidden": nameOf(label) && "true" }, label),
    el("span", {}, nameOf(label), " ", chosen ? chip("chosen") : held.includes(label) && chip("held back")),
    el("span.share", {}, percent(score)),
    bar);
}

function reason({ emoji, source, words }, tint) {
  const found = words.map((word) => wordChip(word, tint));
  return el("li", {}, el("span.emoji", {}, emoji), el("span", {}, found, el("small", {}, SOURCES[source])));
}

function actions({ text, kind, tint }) {
  const note = el("span.soft", {});
  const saved = (emoji) => fill(note, emoji && `Your pick: ${emoji}`);
  const click = () => pick({ text, kind, offered: tint.candidates.map((one) => one.label), saved });
  return el("div.actions", {}, el("button", { click, "aria-haspopup": "dialog" }, "Pick a better emoji"), note);
}

function example([name, kind, text]) {
  const click = () => {
    $("text").value = text;
    kinds.find((one) => one.value === kind).checked = true;
    update(0);
  };
  return el("button.chip", { click, lang: { हिन्दी: "hi", 中文: "zh" }[name] }, name);
}

fill($("examples"), el("span.soft", { "aria-hidden": "true" }, "Try"), EXAMPLES.map(example));
onTyped($("text"), () => update(TYPING_PAUSE));
$("kind").addEventListener("change", () => update(0));
update(0);
