// Shows the view that the address names.

import { $ } from "./dom.js";
import { loadFeeds } from "./feeds.js";
import "./files.js";
import "./trying.js";

const links = [...document.querySelectorAll("nav a")];

function route(event) {
  const chosen = links.find((one) => one.hash === location.hash) ?? links[0];
  for (const one of links) {
    one.setAttribute("aria-current", one === chosen && "page");
    $(`${one.hash.slice(1)}-view`).hidden = one !== chosen;
  }
  document.title = chosen === links[0] ? "feedtint" : `${chosen.textContent} · feedtint`;
  if (chosen.hash === "#feeds") loadFeeds();
  if (!event) return;
  // A screen reader then says where it has come to, and Tab goes on from there.
  const heading = $(`${chosen.hash.slice(1)}-title`);
  heading.tabIndex = -1;
  heading.focus();
}

addEventListener("hashchange", route);
route();
