// The dialog that saves a better emoji.

import { get, post } from "./api.js";
import { $, countOf, el, fill, onTyped } from "./dom.js";

const MOST_SHOWN = 48;
const USUAL = "🎉 😊 😄 😮 😟 😠 😢 ❤️ 🙏 👏 🔥 ⚠️ 🕯️ ⚖️ 🏛️ 💰 📈 📉 📱 💻 ⚽ 🏏 🎬 🎵 🩺 🌍 🌧️ ✈️ 🎓 🐾".split(" ");
const bare = (emoji) => emoji.replace(/[\ufe0f\p{Emoji_Modifier}]/gu, "");
const spaced = (text) => ` ${text.toLowerCase().replace(/[\s_:-]+/g, " ").trim()} `;
const known = new Map();
let asked;
let saving = Promise.resolve();

export const nameOf = (emoji) => known.get(bare(emoji))?.name;

export async function loadNames() {
  if (known.size) return;
  for (const [emoji, name, words] of await get("emoji")) {
    known.set(bare(emoji), { emoji, name, words: spaced(`${name} ${words}`) });
  }
}

/** `saved` is called with the text's emoji in the file, or null, whenever that changes. */
export async function pick(question) {
  asked = question;
  fill($("picker-text"), question.text);
  fill($("picker-problem"));
  $("search").value = "";
  $("picker").showModal();
  list();
  await loadNames().then(list, (error) => fill($("picker-problem"), error.message));
}

function matches(query) {
  if (!query) {
    const offered = [...asked.offered, ...USUAL].map((one) => known.get(bare(one)));
    return [...new Set(offered)].filter(Boolean);
  }
  if (known.has(bare(query))) return [known.get(bare(query))];
  const terms = spaced(query).trim().split(" ");
  const whole = (one) => terms.every((term) => one.words.includes(` ${term} `));
  const found = [...known.values()].filter((one) => terms.every((term) => one.words.includes(` ${term}`)));
  return found.sort((a, b) => whole(b) - whole(a) || a.name.length - b.name.length);
}

function list() {
  const query = $("search").value.trim();
  const found = matches(query).slice(0, MOST_SHOWN);
  const choice = ({ emoji, name }, at) =>
    el("button.emoji", { title: name, "aria-label": name, tabindex: at ? -1 : 0, click: () => choose(emoji) }, emoji);
  fill($("choices"), found.map(choice));
  const said = found.length ? `${found.length} found.` : "No emoji that this server prints has that name.";
  fill($("picker-status"), query ? said : "Your pick is saved with the text, to train on later.");
}

/** One at a time, so that they reach the file in the order they were made. */
function save({ text, kind, saved }, emoji) {
  const sent = saving.then(() => post("corrections", { text, kind, emoji }));
  saving = sent.catch(() => {});
  return sent.then((answer) => (saved(emoji), answer));
}

async function choose(emoji) {
  const question = asked;
  const undo = (earlier) =>
    save(question, earlier).then(
      () => toast("The correction is taken back."),
      (error) => toast(`Not taken back: ${error.message}`),
    );
  try {
    const { file, count, earlier } = await save(question, emoji);
    if (question === asked) $("picker").close();
    const button = el("button", { click: () => undo(earlier) }, "Undo");
    toast(`Saved ${emoji} in ${file}, which has ${countOf(count, "correction")}.`, button);
  } catch (error) {
    if (question === asked && $("picker").open) fill($("picker-problem"), `Not saved: ${error.message}`);
    else toast(`Not saved: ${error.message}`);
  }
}

function toast(message, action) {
  const close = el("button", { click: () => fill($("toast")), "aria-label": "Dismiss" }, "×");
  fill($("toast"), el("span", {}, message), action, close);
}

function move(event) {
  const buttons = [...$("choices").children];
  const across = buttons.filter((one) => one.offsetTop === buttons[0].offsetTop).length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
  if (!step) return;
  event.preventDefault();
  buttons[buttons.indexOf(event.target) + step]?.focus();
}

function fromSearch(event) {
  // Safari has already ended the composition when it reports the Enter that ended it.
  if (event.isComposing || event.keyCode === 229) return;
  const first = $("choices").firstChild;
  if (event.key === "ArrowDown") first?.focus();
  else if (event.key === "Enter" && $("search").value.trim()) first?.click();
  else return;
  event.preventDefault();
}

onTyped($("search"), list);
$("search").addEventListener("keydown", fromSearch);
$("choices").addEventListener("keydown", move);
$("picker-close").addEventListener("click", () => $("picker").close());
addEventListener("hashchange", () => fill($("toast")));
