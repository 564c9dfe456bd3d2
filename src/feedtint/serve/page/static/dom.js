// Builds the page from nodes. A string only ever becomes text.

export const $ = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter(Boolean);

/** `el("p.soft", {lang: "hi"}, "text", node)`. An attribute that is a function is a listener. */
export function el(name, attributes, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(key, value);
    else if (value != null) node.setAttribute(key, value);
  }
  node.append(...present(children));
  return node;
}

export function fill(node, ...children) {
  node.replaceChildren(...present(children));
}

/** A link if the address is http or https, and otherwise only its content. */
export function link(address, content) {
  if (!/^https?:\/\//i.test(address ?? "")) return content;
  return el("a", { href: address, target: "_blank", rel: "noopener noreferrer" }, content);
}

export const number = (value) => value.toLocaleString("en");
export const countOf = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
export const percent = (score) => (score < 0.005 ? "<1%" : `${Math.round(100 * score)}%`);

/** A list that grows a page at a time. */
export function paged(items, draw, size = 25) {
  const list = el("ol.rows", {});
  const grow = () => {
    const rows = items.slice(list.children.length, list.children.length + size).map(draw);
    list.append(...rows);
    more.hidden = list.children.length === items.length;
    return rows[0];
  };
  const more = el("button.more", { click: () => focusOn(grow()) }, "Show more");
  grow();
  return [list, more];
}

function focusOn(node) {
  node.tabIndex = -1;
  node.focus();
}

/** Follows a field, but not while an input method is still composing a word in it. */
export function onTyped(field, react) {
  field.addEventListener("input", (event) => event.isComposing || react());
  field.addEventListener("compositionend", react);
}
