// The view that tints a dropped file.

import { figures, newestOnly, post, request } from "./api.js";
import { $, countOf, el, fill, number, paged } from "./dom.js";
import { SAMPLE } from "./examples.js";
import { labels, langOf, marked, row } from "./tints.js";

const LARGEST = 10_000_000;
const run = newestOnly(show, (error) => report("", error.message));
let current;

function report(status, problem, working = false) {
  fill($("file-status"), status, working && el("progress", { "aria-label": "Working" }));
  fill($("file-problem"), problem);
}

function take(files) {
  if (!files.length) return;
  const [file] = files;
  current = file;
  fill($("file-results"));
  report(`Reading ${file.name}…`, "", true);
  const fields = [...$("reading").querySelectorAll("[name]")].filter((one) => one.value);
  const settings = Object.fromEntries(fields.map((one) => [one.name, one.value]));
  run(async (signal) => {
    if (files.length > 1) throw new Error("Drop one file at a time, or several in a zip.");
    if (file.size > LARGEST) throw new Error(`${file.name} is larger than the page's limit of 10 MB; for such a file, run \`feedtint enrich\``);
    // A copy, since a browser will not read a file again once it has changed on disk.
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Error(`${file.name} cannot be read. If it has changed, drop it again; if it is a folder, zip it.`);
    });
    const send = (signal) => post(`files?${new URLSearchParams({ name: file.name, ...settings })}`, new Blob([bytes]), signal);
    const results = await send(signal);
    return { ...results, send, name: file.name, kind: settings.kind, charts: await figures(`files/${results.key}/charts`) };
  });
}

const done = (results) => `${results.name}: ${countOf(results.rows, "row")}.`;

function show(results) {
  const { rows, preview, problems, more_problems: more, kind } = results;
  report(done(results), [...problems, more && `and ${number(more)} more`].filter(Boolean).join("\n"));
  const tiles = { Rows: rows, "Given emoji": results.tinted, "Grave news": results.grave, "Name a brand": results.branded };
  const button = ([ending, name]) => el("button", { click: () => download(results, ending) }, name);
  const previewed = (one) =>
    row({ ...one, kind },
      el("p.sentence", { dir: "auto", lang: langOf(one.tint) }, marked(one.text, one.tint.brands), one.cut && "…"),
      el("p.chips", {}, labels(one.tint)));
  fill($("file-results"),
    el("dl.tiles", {}, Object.entries(tiles).map(([name, count]) => el("div", {}, el("dt", {}, name), el("dd", {}, number(count))))),
    el("div.actions", { role: "group", "aria-label": "Download" },
      el("strong", { "aria-hidden": "true" }, "Download"), Object.entries(results.downloads).map(button)),
    el("div.charts", {}, results.charts),
    el("h3", {}, preview.length < rows ? `The first ${number(preview.length)} rows` : "The rows"),
    paged(preview, previewed));
}

async function download(results, ending) {
  const name = `${results.name.replace(/\.[^.]*$/, "")}-tinted.${ending}`;
  const ask = () => request(`files/${results.key}/tinted.${ending}`);
  const tell = (...words) => results.charts.every((one) => one.isConnected) && fill($("file-status"), words);
  tell(`Writing ${name}…`);
  try {
    const answer = await ask().catch(async (error) => {
      // The server keeps results only for a while.
      if (error.status !== 404) throw error;
      results.key = (await results.send()).key;
      return ask();
    });
    const href = URL.createObjectURL(await answer.blob());
    el("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    fill($("file-problem"), error.message);
  }
  tell(done(results));
}

function dragged(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dragging", event.type === "dragover");
  if (event.type !== "drop") return;
  location.hash = "file";
  take([...event.dataTransfer.files]);
}

for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, dragged);
$("chosen").addEventListener("change", ({ target }) => {
  take([...target.files]);
  // So that the same file can be chosen again.
  target.value = "";
});
$("reading").addEventListener("change", () => current && take([current]));
$("sample").addEventListener("click", () => {
  for (const field of $("reading").querySelectorAll("input")) field.value = "";
  take([new File([SAMPLE.join("\n")], "sample.txt")]);
});
