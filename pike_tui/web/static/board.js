// The board: a drawing, one unit to a square, with a button over each square on a page that may tap them.

import { classes, html, sideClass, svg } from "./dom.js";

const COMPASS = { n: "north", ne: "north-east", e: "east", se: "south-east", s: "south", sw: "south-west", w: "west", nw: "north-west" };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const squares = (cells) => cells.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("");
const middle = ([x, y]) => `${x + 0.5},${y + 0.5}`;
const upTo = (count) => [...Array(count).keys()];

function piece({ kind, cells, label, sides }) {
  if (!cells.length) return null;
  if (kind === "route") return svg("polyline", { class: "route", points: cells.map(middle).join(" ") });
  const [x, y] = cells[Math.floor(cells.length / 2)];
  const mark = kind === "start" ? sides : label + sides;
  const strokes = { ramp: "m.2 .75l.3 -.5l.3 .5", rubble: "m.25 .3h.1m.3 .1h.1m-.35 .3h.1", wall: "m0 .5h1m-.5 -.5v.5m-.25 0v.5", building: "m0 1l1 -1" }[kind];
  return svg("g", { class: classes("piece", kind, sideClass(sides[0])) },
    svg("path", { d: squares(cells) }),
    strokes && svg("path", { class: "strokes", d: cells.map(([across, down]) => `M${across} ${down}${strokes}`).join("") }),
    mark && svg("text", { x: x + 0.5, y: y + 0.5 }, mark));
}

function nose(facing) {
  const turn = 45 * Object.keys(COMPASS).indexOf(facing);
  return facing && svg("path", { class: "nose", d: "M-.34 -.3L0 -.82L.34 -.3z", transform: `rotate(${turn})` });
}

/** Two sides are told apart by their outlines as well as by colour. Any others have their letters. */
function counter(unit, chosen) {
  const corner = { A: 0.48, B: 0.06 }[unit.side];
  const look = classes("counter", sideClass(unit.side), unit.prone && "prone", unit.at[2] && "upstairs");
  return svg("g", { class: look, transform: `translate(${middle(unit.at)})`, "data-key": unit.id },
    unit.id === chosen && svg("circle", { class: "chosen", r: 0.85 }),
    nose(unit.facing),
    svg("rect", { x: -0.48, y: -0.48, width: 0.96, height: 0.96, rx: corner ?? 0.2 }),
    corner ? svg("text", {}, unit.id.slice(1) || unit.id) : svg("text", { class: "lettered" }, unit.id));
}

function trace(line, age) {
  if (!line?.cells.length) return null;
  const cells = line.kind === "shot" ? [line.cells[0], line.cells.at(-1)] : line.cells;
  return svg("g", { class: `trace ${line.kind} ${age}` },
    svg("polyline", { points: cells.map(middle).join(" ") }),
    line.blocked_at && svg("path", { d: `M${line.blocked_at.join(" ")}l1 1m0 -1l-1 1` }));
}

function drawing({ view: board, aim }, { unit, reach, tapped }) {
  const ruling = [...upTo(board.wide).map((x) => `M${x} 0v${board.deep}`), ...upTo(board.deep).map((y) => `M0 ${y}h${board.wide}`)];
  const planned = tapped?.trace ?? aim;
  return svg("svg", { viewBox: `0 0 ${board.wide} ${board.deep}`, "aria-hidden": "true" },
    svg("rect", { class: "ground", width: board.wide, height: board.deep }),
    svg("path", { class: "ruling", d: ruling.join("") }),
    svg("g", {}, board.pieces.map(piece)),
    svg("path", { class: "reach", d: squares(reach?.squares ?? []) }),
    svg("path", { class: "reach-dots", d: (reach?.squares ?? []).map((cell) => `M${middle(cell)}h0`).join("") }),
    svg("g", {}, planned ? trace(planned, "now") : trace(board.last, "last")),
    svg("g", {}, (reach?.targets ?? []).map(([x, y]) => svg("circle", { class: "target", cx: x + 0.5, cy: y + 0.5, r: 0.85 }))),
    svg("g", {}, board.units.map((each) => counter(each, unit))),
    tapped && svg("g", { class: "cursor", transform: `translate(${middle(tapped.square)})` },
      nose(tapped.facing), svg("rect", { x: -0.56, y: -0.56, width: 1.12, height: 1.12 })));
}

function unitInWords(unit, view) {
  const row = [...view.sides.flatMap((side) => side.units), ...view.scenery].find((each) => each.id === unit.id);
  const states = [unit.facing && `facing ${COMPASS[unit.facing]}`, unit.at[2] && "upstairs", unit.prone && "prone", unit.engaged && "engaged"];
  return [unit.id, row?.name, ...states].filter(Boolean).join(", ");
}

const place = ([x, y]) => `column ${x + 1}, row ${y + 1}`;

function buttons(view, { reach, tapped, tap }) {
  const board = view.board.view;
  const contents = new Map();
  const note = ([x, y], words) => contents.set(`${x},${y}`, [...(contents.get(`${x},${y}`) ?? []), words]);
  for (const unit of board.units) note(unit.at, unitInWords(unit, view));
  for (const each of board.pieces) for (const cell of each.cells) note(cell, [each.kind, each.label, each.sides].filter(Boolean).join(" "));
  for (const cell of reach?.squares ?? []) note(cell, "in reach");
  for (const cell of reach?.targets ?? []) note(cell, "target");
  const current = (tapped?.square ?? reach?.start ?? [0, 0]).slice(0, 2).join();
  const cellOf = (event) => event.target.dataset.square?.split(",").map(Number);

  const onclick = (event) => cellOf(event) && tap(cellOf(event));
  function onkeydown(event) {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const next = cellOf(event).map((at, axis) => at + ARROWS[event.key][axis]);
    event.currentTarget.querySelector(`[data-square="${next}"]`)?.focus();
  }
  const square = (cell) => html("button", {
    "data-square": `${cell}`,
    "aria-label": [...(contents.get(`${cell}`) ?? []), place(cell)].join(", "),
    "aria-current": Boolean(tapped) && current === `${cell}` && "true",
    tabindex: current === `${cell}` ? 0 : -1,
  });
  return html("div", { class: "squares", role: "group", "aria-label": "Squares. The arrow keys move among them", onclick, onkeydown },
    upTo(board.deep).map((y) => html("div", {}, upTo(board.wide).map((x) => square([x, y])))));
}

/** `marks` has the chosen `unit`, its `reach`, the `tapped` square, and `tap` if a square can be tapped now. */
export function board(view, marks, zoom) {
  const where = view.board.view.units.map((unit) => html("li", {}, `${unitInWords(unit, view)}: ${place(unit.at)}`));
  return [
    html("h2", { class: "unseen" }, "Board"),
    html("ul", { class: "unseen" }, where),
    html("div", { class: classes("window", zoom.on && "zoomed") },
      html("div", { class: "table" }, drawing(view.board, marks), marks.tap && buttons(view, marks))),
    html("div", { class: "under-board" },
      html("details", {}, html("summary", {}, "Key"), key()),
      html("button", { class: "small", onclick: zoom.toggle }, zoom.on ? "Whole board" : "Zoom in")),
  ];
}

function key() {
  const sample = (name, drawn) => html("li", {}, svg("svg", { viewBox: "0 0 1 1", "aria-hidden": "true" }, drawn), name);
  const kinds = ["building", "roof", "ramp", "gangway", "wall", "rubble", "station"];
  return html("ul", { class: "key" },
    kinds.map((kind) => sample(kind, piece({ kind, cells: [[0, 0]], label: kind === "station" ? "1" : "", sides: "" }))),
    sample("in reach", [svg("path", { class: "reach", d: squares([[0, 0]]) }), svg("path", { class: "reach-dots", d: "M.5 .5h0" })]),
    html("li", {}, "A unit's point is its front. One upstairs has a white edge, and a prone one is hollow."));
}
