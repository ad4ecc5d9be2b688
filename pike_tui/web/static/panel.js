// The panel under the thumb: the question and its answers, or what the chosen unit can do.

import { dicePad } from "./dice.js";
import { classes, html, sideClass, spoken, text, unseen } from "./dom.js";
import { picture } from "./match.js";

const figures = (odds) => html("span", { class: "odds" }, odds.map(([name, figure]) => [html("span", {}, html("b", {}, figure), " ", name), " "]));
const title = (...words) => html("h2", { id: "prompt", tabindex: -1 }, words);

/** A button from the view. Unless it is given something else to do, it sends its command. */
function offer(button, page, look = "answer", attributes = {}, tap = () => page.send(button.command)) {
  const small = button.why_not ?? button.detail;
  const style = classes(look, button.usual && "usual", !button.command && "barred");
  return page.button({ class: style, disabled: !button.command, ...attributes }, tap,
    html("span", { class: "label" }, text(button.label)),
    small && [" ", html("span", { class: "detail" }, button.why_not && unseen("Not allowed: "), text(small))],
    button.odds && [" ", figures(button.odds)]);
}

function asked(question) {
  return [
    html("div", { class: "asking" }, title(text(question.prompt)), question.need.length > 0 && html("p", { class: "need" }, text(question.need))),
    question.sum.length > 0 && html("p", { class: "sum" }, text(question.sum)),
    question.odds.map((line) => html("p", { class: "chances" }, line.when.length > 0 && html("i", {}, text(line.when), " "), figures(line.figures))),
    question.assuming.length > 0 && html("p", { class: "quiet" }, text(question.assuming)),
  ];
}

function options(answering, draft, page) {
  function tick(button) {
    const value = button.command?.value;
    const ticked = draft.ticked.includes(value);
    const toggle = () => page.change(() => (draft.ticked = ticked ? draft.ticked.filter((each) => each !== value) : [...draft.ticked, value]));
    return offer(button, page, "answer tick", { role: "checkbox", "aria-checked": `${ticked}` }, toggle);
  }
  function tickAll(group) {
    const values = group.options.filter((button) => button.command).map((button) => button.command.value);
    const all = () => page.change(() => (draft.ticked = [...new Set([...draft.ticked, ...values])]));
    return values.length > 2 && page.button({ class: "small" }, all, "Tick all", unseen(" ", text(group.name)));
  }
  return answering.groups.map((group) => {
    const wordy = group.options.some((button) => button.odds || spoken(button.label).length > 18 || spoken(button.why_not ?? button.detail ?? []).length > 44);
    const list = html("div", { class: classes("options", wordy && "wordy") }, group.options.map((button) => (answering.ticking ? tick(button) : offer(button, page))), answering.ticking && tickAll(group));
    if (group.folded) return html("details", {}, html("summary", {}, text(group.name), ` (${group.options.length})`), list);
    return [group.name.length > 0 && html("h3", {}, text(group.name)), list];
  });
}

function ticked({ blank, ticking }, draft, page) {
  const give = () => page.send({ ...blank, value: draft.ticked.join(",") || ticking.none });
  return page.button({ class: "answer usual" }, give, draft.ticked.length ? `Done, with ${draft.ticked.length} ticked` : "Done, with none ticked");
}

function typed({ blank, typed }, question, page) {
  const field = { type: "text", placeholder: typed.default, required: !typed.default, maxlength: 200 };
  const digit = (number) => page.button({ class: "number" }, () => (document.querySelector("#panel input").value += number), number);
  const rubOut = () => (document.querySelector("#panel input").value = "");
  return [
    typed.default && html("p", { class: "quiet" }, `Leave it empty for ${typed.default}.`),
    page.field(spoken(question.prompt), field, (words) => page.send({ ...blank, value: words.trim() || typed.default })),
    typed.number && html("div", { class: "numbers", role: "group", "aria-label": "Digits" },
      [..."1234567890"].map(digit), page.button({ class: "small rub-out" }, rubOut, "Rub out")),
  ];
}

function tappedSquare(tapped, page) {
  const [x, y, upstairs] = tapped.square;
  const tool = (label, sign, tap) => page.button({ class: "small tool", "aria-label": label }, tap, sign);
  const chances = (name, shots) => shots.length > 0 && html("p", { class: "shots" }, html("i", {}, name), shots.map((shot) => [" ", html("span", {}, text(shot))]));
  const nudges = [["left", "←", -1, 0], ["up", "↑", 0, -1], ["down", "↓", 0, 1], ["right", "→", 1, 0]];
  // The text is above the buttons and the panel grows upwards, so they stay under the thumb as it changes.
  return html("div", { class: "tapped" },
    tapped.text.length > 0 && html("p", {}, text(tapped.text)),
    chances("Can shoot", tapped.shots),
    chances("Shot by", tapped.threats),
    tapped.other_storey && page.button({ class: "small" }, () => page.trySquare([x, y], { upstairs: !upstairs }), tapped.other_storey),
    tapped.text.length > 0 && tapped.trace?.kind !== "shot" && html("div", { class: "row" },
      nudges.map(([way, sign, across, down]) => tool(`One square ${way}`, sign, () => page.trySquare([x + across, y + down]))),
      [["Turn left", "↺"], ["Turn right", "↻"]].map(([label, sign], at) =>
        page.button({ class: "small tool", "aria-label": label, disabled: !tapped.turns[at] }, () => page.trySquare([x, y], { upstairs, facing: tapped.turns[at] }), sign))),
    tapped.button
      ? offer(tapped.button, page, "answer confirm", {}, () => page.send(tapped.button.command, { keepSquare: tapped.comes_first }))
      : html("p", { class: "nothing" }, "Nothing to do on this square"));
}

function answers(view, state, page) {
  const { answering, question } = view;
  return {
    body: [
      answering.earlier.length > 0 && html("div", { class: "earlier", role: "group", "aria-label": "Change an earlier answer" },
        answering.earlier.map((button) => offer(button, page, "small"))),
      picture(question.picture),
      answering.reach && !state.tapped && html("p", {}, "Tap a square on the board."),
      options(answering, state.draft, page),
      answering.typed && typed(answering, question, page),
    ],
    pinned: [state.tapped && tappedSquare(state.tapped, page), answering.pad && dicePad(answering, state.draft, page), answering.ticking && ticked(answering, state.draft, page)],
  };
}

function actions(view, state, page) {
  const menu = state.menu;
  const units = view.sides.find((side) => side.id === view.side).units.filter((unit) => !unit.out || unit.id === menu.unit);
  const chip = (unit) => page.button(
    { class: classes("chip", sideClass(view.side)), "aria-pressed": `${unit.id === menu.unit}`, "data-key": unit.id }, () => page.choose(unit.id),
    html("b", {}, unit.id, unit.waiting && html("span", { class: "to-act", "aria-hidden": "true" })), " ", html("bdi", {}, unit.name || unit.kind), unit.waiting && unseen(", yet to act"));
  return {
    body: [
      html("div", { class: "chips", role: "group", "aria-label": "Choose a unit" }, units.map(chip)),
      !state.tapped && html("p", { class: "quiet about" }, text(menu.about), menu.reach && " Tap a square to try it."),
      html("div", { class: classes("options", "actions", state.tapped && "lesser") }, menu.actions.map((button) => offer(button, page))),
      !state.tapped && menu.barred.map((button) => offer(button, page, "refused")),
      state.more && html("div", { class: "options", id: "others" }, menu.others.map((button) => offer(button, page, "answer other"))),
      state.more && menu.others_barred.map((button) => offer(button, page, "refused")),
    ],
    pinned: [
      state.tapped && !state.more && tappedSquare(state.tapped, page),
      menu.going_on.length > 0 && html("div", { class: "row" }, menu.going_on.map((button) => offer(button, page, "answer onward"))),
    ],
    foot: page.button({ class: "small", "aria-expanded": `${state.more}` }, page.toggleMore, state.more ? "Fewer" : "More…"),
  };
}

export function panel(view, state, page) {
  let head = title(text(view.headline));
  let parts = {};
  if (view.answering) {
    head = asked(view.question);
    parts = answers(view, state, page);
  } else if (view.question) {
    head = [html("p", { class: "waits" }, text(view.headline)), asked(view.question)];
  } else if (state.menu && (view.your_go || state.outOfTurn)) {
    parts = actions(view, state, page);
  } else if (state.menu) {
    parts.foot = page.button({ class: "small" }, page.actOutOfTurn, "More…");
  }
  const undo = view.undo && offer(view.undo, page, "small undo");
  return [
    html("div", { class: "head" }, head, !view.question && view.hint.length > 0 && html("p", { class: "quiet hint" }, text(view.hint))),
    state.refusal && html("p", { class: "refusal", role: "alert" }, state.refusal),
    parts.body && html("div", { class: "body", "data-key": state.layout }, parts.body),
    parts.pinned && html("div", { class: "pinned", "data-key": state.layout }, parts.pinned),
    html("div", { class: "foot" }, undo, view.ways_out.map((button) => offer(button, page, "small")), parts.foot),
  ];
}
