// A damage sheet.

import { classes, html, sideClass, svg, text, unseen } from "./dom.js";

function box([x, y, mark], round) {
  const label = svg("text", { x, y }, mark.toUpperCase());
  if (/\d/.test(mark)) return svg("g", { class: "number" }, label);
  const marked = /[#a-z]/.test(mark);
  return svg("g", { class: classes("box", marked && "marked") },
    svg("rect", { x: x - 0.45, y: y - 0.45, width: 0.9, height: 0.9, rx: round ? 0.45 : 0.08 }),
    marked && svg("path", { d: `M${x - 0.3} ${y - 0.3}l.6 .6m0 -.6l-.6 .6` }),
    /[a-z]/i.test(mark) && label);
}

function boxes(sheet) {
  if (!sheet.boxes.length) return null;
  const [left, top] = [0, 1].map((axis) => Math.min(...sheet.boxes.map((place) => place[axis])) - 0.6);
  const [right, bottom] = [0, 1].map((axis) => Math.max(...sheet.boxes.map((place) => place[axis])) + 0.6);
  const size = { viewBox: `${left} ${top} ${right - left} ${bottom - top}`, width: `${right - left}em`, height: `${bottom - top}em` };
  return svg("svg", { ...size, class: `boxes ${sheet.shape}`, role: "img", "aria-label": sheet.in_words.join(". ") },
    sheet.arms.map((arm) => svg("polyline", { points: arm.slice(1).map(([x, y]) => `${x},${y}`).join(" ") })),
    sheet.boxes.map((place) => box(place, sheet.shape === "spiral")));
}

const pairs = (rows) => html("dl", {}, rows.map(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]));

/** The name and the boxes alone. */
export function briefSheet(sheet) {
  return html("section", { class: classes("sheet", sideClass(sheet.side)), "data-key": sheet.unit },
    html("h2", {}, html("bdi", {}, sheet.title)),
    html("p", { class: "quiet" }, sheet.subtitle),
    html("div", { class: "damage" }, boxes(sheet), html("div", {}, sheet.key.map((line) => html("p", {}, line)))));
}

export function wholeSheet(sheet, marks, close) {
  const history = sheet.history.map(([turn, told]) => html("li", {}, html("b", {}, "T", unseen("urn "), turn), " ", text(told)));
  return [
    html("div", { class: "scrolls", tabindex: 0, "data-key": sheet.unit },
      briefSheet(sheet),
      pairs(sheet.lines),
      sheet.texts.length > 0 && [html("h3", {}, "Texts"), pairs(sheet.texts)],
      html("h3", {}, "What hit it"),
      history.length ? html("ul", { class: "history" }, history) : html("p", { class: "quiet" }, "Nothing yet"),
      marks.length > 0 && html("details", {}, html("summary", {}, "What the marks mean"), pairs(marks))),
    html("button", { class: "answer", onclick: close }, "Close"),
  ];
}
