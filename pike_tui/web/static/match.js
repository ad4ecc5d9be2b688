// What every page shows: the heading, the rosters and the log.

import { classes, html, sideClass, svg, text, unseen } from "./dom.js";

export function heading(view) {
  const own = view.sides.find((side) => side.id === view.side);
  const phases = view.phases.map((phase) => html("li", { "aria-current": phase === view.phase && "step" }, phase));
  return [
    html("h1", {}, html("span", { class: "turn" }, view.turn), " ", html("span", { class: "scenario" }, view.title)),
    html("p", { class: classes("seat", sideClass(view.side)) }, own ? [unseen("You play "), own.name] : "Watching"),
    html("ol", { class: "phases", "aria-label": "Phases" }, phases),
  ];
}

function bar(unit) {
  const share = unit.max_hits ? unit.hits / unit.max_hits : 0;
  return svg("svg", { class: "bar", "aria-hidden": "true" }, svg("rect", { width: `${100 * share}%`, height: "100%" }));
}

function unitRow(unit, view, openSheet) {
  const tags = unit.tags.map(([label, bad]) => [" ", html("span", { class: classes("tag", bad && "bad") }, label)]);
  const look = classes("unit", unit.out && "out", view.involved.includes(unit.id) && "involved");
  return html("li", { "data-key": unit.id },
    html("button", { class: look, "aria-haspopup": "dialog", onclick: () => openSheet(unit.id) },
      html("span", { class: "who" },
        html("b", {}, unit.id), " ", html("bdi", {}, unit.name || unit.kind),
        unit.waiting && [html("span", { class: "to-act", "aria-hidden": "true" }), unseen(", yet to act")]),
      " ",
      html("span", { class: "hits" }, unit.hits, html("small", {}, html("span", { "aria-hidden": "true" }, "/"), unseen(" of "), unit.max_hits)),
      bar(unit),
      " ",
      html("span", { class: "state" },
        unit.name && html("span", { class: "kind" }, unit.kind), " ",
        !unit.out && html("span", { class: "supplies", "aria-hidden": !/\d/.test(unit.supplies) && "true" }, unit.supplies), tags)));
}

export function rosters(view, openSheet) {
  const rows = (units) => html("ul", {}, units.map((unit) => unitRow(unit, view, openSheet)));
  const sides = [...view.sides].sort((one, other) => (other.id === view.side) - (one.id === view.side));
  return [
    sides.map((side) =>
      html("section", { class: classes("roster", sideClass(side.id)), "data-key": side.id, "aria-label": side.name },
        html("h2", {}, html("bdi", {}, side.name), side.id === view.go && [" ", html("span", { class: "go" }, unseen("has the "), "go")]),
        html("p", { class: "note" }, side.note),
        html("p", { class: "score" }, side.score.map((score) => html("span", {}, html("b", {}, score.figure), " ", score.label, " "))),
        rows(side.units))),
    view.scenery.length > 0 &&
      html("details", { class: "scenery" }, html("summary", {}, `Scenery (${view.scenery.length})`), rows(view.scenery)),
  ];
}

export const lines = (told) => told.map((line) => html("p", { class: `line ${line.tone}` }, text(line.text)));

export function log(actions, showEarlier) {
  const entries = actions.map((action) => html("li", { "data-key": action.at, class: action.routine && "routine" }, lines(action.lines)));
  return [
    html("h2", {}, "Log"),
    entries.length ? html("ol", { reversed: true }, entries.reverse()) : html("p", { class: "quiet" }, "Nothing has happened yet."),
    actions[0]?.at > 0 && html("button", { class: "small earlier", onclick: showEarlier }, "Show the whole log"),
  ];
}

export const picture = (rows) =>
  rows.length > 0 && html("pre", { class: "picture", role: "img", "aria-label": "A plan of the playing area. The log says what was placed where." }, rows.join("\n"));
