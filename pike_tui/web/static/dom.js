// Building elements, and bringing the page up to date in place. Text is only ever set as text.

const SVG = "http://www.w3.org/2000/svg";

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) => fill(document.createElementNS(SVG, tag), attributes, children);

export const classes = (...names) => names.filter(Boolean).join(" ");
export const sideClass = (side) => (side ? `side-${side}` : "");

/** A text from the view, with each name in its side's colour. */
export const text = (runs) => runs.map(([run, side]) => (side ? html("bdi", { class: `name side-${side}` }, run) : run));
export const spoken = (runs) => runs.map(([run]) => run).join("");
export const unseen = (...words) => html("span", { class: "unseen" }, words);

/**
 * Make the children of `parent` like `wanted`. Elements that are still wanted are kept, and with them the focus,
 * the scrolling, what is typed and what is unfolded. One with another `data-key` is a different element.
 */
export function patch(parent, ...wanted) {
  const fresh = fill(document.createDocumentFragment(), {}, wanted);
  patchChildren(parent, [...fresh.childNodes]);
}

const alike = (one, other) => one.nodeName === other.nodeName && one.dataset?.key === other.dataset?.key;

function patchChildren(parent, wanted) {
  const unused = [...parent.childNodes];
  const kept = wanted.map((fresh) => {
    const at = unused.findIndex((old) => alike(old, fresh));
    return at < 0 ? fresh : update(unused.splice(0, at + 1).pop(), fresh);
  });
  const keep = new Set(kept);
  for (const old of [...parent.childNodes]) if (!keep.has(old)) old.remove();
  kept.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

function update(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const handler of ["onclick", "onsubmit", "onkeydown"]) old[handler] = fresh[handler];
  patchChildren(old, [...fresh.childNodes]);
  return old;
}
