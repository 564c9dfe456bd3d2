// The view that reads the server's feeds.

import { get, newestOnly } from "./api.js";
import { $, countOf, el, fill, link, number, paged } from "./dom.js";
import { labels, langOf, row } from "./tints.js";

const LOOK_AGAIN = 2000;
const FILTERS = {
  topic: (item) => item.tint.topic?.label,
  mood: (item) => item.tint.reader_emotion?.label,
  feed: (item) => item.feed,
};
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const run = newestOnly(arrived, (error) => fill($("feeds-problem"), error.message));
let news = { feeds: [], items: [], all: 0 };
let titles = new Map();
let timer;

export function loadFeeds() {
  clearTimeout(timer);
  if (!news.items.length) fill($("feeds-status"), "Reading the feeds…");
  run((signal) => get("stories", signal));
}

function arrived(answer) {
  // Drawing the same stories again would lose the reader's place.
  const changed = JSON.stringify(answer) !== JSON.stringify(news) || !answer.items.length;
  news = answer;
  titles = new Map(news.feeds.map((feed) => [feed.name, feed.title]));
  const failed = news.feeds.filter((feed) => feed.problem);
  fill($("feeds-problem"), failed.map((feed) => `${feed.title}: ${feed.problem}`).join("\n"));
  $("no-feeds").hidden = news.feeds.length > 0;
  $("filters").hidden = !news.feeds.length;
  if (news.feeds.some((feed) => feed.waiting)) timer = setTimeout(loadFeeds, LOOK_AGAIN);
  if (changed) draw();
}

/** The items that pass each filter but the one named. */
function passing(except) {
  const set = Object.keys(FILTERS).filter((name) => name !== except && $(name).value);
  const gentle = (item) => !$("gentle").checked || item.tint.gravity?.label !== "grave";
  return news.items.filter((item) => gentle(item) && set.every((name) => FILTERS[name](item) === $(name).value));
}

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item)).push(item);
  }
  return groups;
}

const storiesOf = (items) => [...grouped(items, (item) => item.story).values()];

function offer(name) {
  const chosen = $(name).value;
  const groups = grouped(passing(name), FILTERS[name]);
  const options = [...new Set([...groups.keys(), chosen])].filter(Boolean).sort().map((value) => {
    const title = (name === "feed" && titles.get(value)) || value;
    return el("option", { value }, `${title} (${number(storiesOf(groups.get(value) ?? []).length)})`);
  });
  fill($(name), el("option", { value: "" }, "All"), options);
  $(name).value = chosen;
}

function draw() {
  Object.keys(FILTERS).forEach(offer);
  const items = passing();
  const stories = storiesOf(items);
  const waiting = news.feeds.filter((feed) => feed.waiting).length;
  fill($("stories"), paged(stories, story));
  fill($("feeds-status"), news.feeds.length && [
    news.items.length && !items.length
      ? "No story passes these filters."
      : `${countOf(stories.length, "story", "stories")} from ${countOf(items.length, "item")}.`,
    news.all > news.items.length && ` The newest ${number(news.items.length)} of ${number(news.all)} are here.`,
    waiting && ` Waiting for ${countOf(waiting, "feed")}.`,
  ]);
}

function story([first, ...others]) {
  const title = (item) => link(item.link, el("bdi", { lang: langOf(item.tint) }, item.text));
  const source = (item) => el("bdi", {}, titles.get(item.feed));
  const date = new Date(first.published ?? NaN);
  return row(first,
    el("h3", {}, title(first)),
    first.summary && el("p.excerpt", { dir: "auto", lang: langOf(first.tint) }, first.summary),
    el("p.chips", {}, source(first), !isNaN(date) && el("time", { datetime: first.published }, WHEN.format(date)), labels(first.tint)),
    others.length && el("details", {},
      el("summary", {}, `${number(others.length)} more on this story`),
      el("ul", {}, others.map((item) => el("li", {}, title(item), " · ", source(item))))));
}

$("filters").addEventListener("change", draw);
$("refresh").addEventListener("click", loadFeeds);
