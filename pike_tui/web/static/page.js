// The page: the latest view, the little that the player has chosen or typed since, and drawing both.

import { board } from "./board.js";
import { Refusal, detail, follow, post } from "./connection.js";
import { html, patch, spoken } from "./dom.js";
import { heading, lines, log, picture, rosters } from "./match.js";
import { announce, tellNews } from "./news.js";
import { panel } from "./panel.js";
import { briefSheet, wholeSheet } from "./sheet.js";
import { Taps } from "./taps.js";

const TROUBLES = {
  starting: "Connecting to the laptop…",
  asleep: "This page was asleep. Catching up…",
  lost: "No connection to the laptop. What you see may be out of date. Trying again…",
  stopped: "The laptop has stopped sharing. This page will catch up if it starts again.",
  crowded: "Too many pages are open on this link, so this one was closed.",
  fault: "A fault in pike keeps this page from showing the match. Play on at the laptop, and it will try again.",
  unknown: "This link no longer opens the match. Scan the code on the laptop again.",
  renewed: "This link was replaced by a new one. Scan the code on the laptop again.",
};
const ODDS_AGAIN = 100;

const part = (id) => document.getElementById(id);
const taps = new Taps(drawPanel);

const state = {
  view: null,
  revision: "",
  trouble: "starting",
  sending: false,
  refusal: "",
  refusedAsOld: false,
  draft: null, // Dice and ticks towards the present question.
  unit: "", // The unit that the player chose, in place of the one that the view suggests.
  menu: null,
  square: null, // What to ask the laptop about the tapped square.
  asking: null, // The query whose reply the panel is waiting for.
  tapped: null,
  more: false,
  outOfTurn: false,
  layout: "", // It changes whenever a button of the panel comes to mean something else.
  answered: 0,
  zoomed: false,
  wholeLog: null,
  sheet: "",
};
let newest = null;

// Following the match

const reconnect = follow(takeUp, (trouble) => {
  newest = null;
  state.trouble = trouble;
  draw();
});

const actingUnit = () => state.view.answering?.unit || state.menu?.unit;

/** A view is shown together with the detail that goes with it, so that no button is older than its revision. */
async function takeUp(update) {
  newest = update;
  const { view, revision } = update;
  const before = state.view;
  const stays = before?.moment === view.moment || (state.square?.kept && before.turn === view.turn);
  const unit = stays ? state.unit : "";
  const square = stays && view.menu && before.menu ? state.square : null;
  let menu = view.menu;
  let tapped = menu?.square;
  if (menu && (unit || square)) {
    [menu, tapped] = await Promise.all([unit ? detail({ what: "unit", unit }) : menu, square && detail(square.query)]).catch(() => [menu]);
    if (newest !== update) return;
    tapped ??= menu.square;
  }
  const wasAdrift = Boolean(state.trouble);
  if (!stays) state.more = state.outOfTurn = false;
  if (revision !== state.revision && !state.refusedAsOld) state.refusal = "";
  if (view.question?.id !== before?.question?.id) state.draft = null;
  state.draft ??= view.answering && { faces: [], totals: false, ticked: view.answering.ticking?.ticked };
  Object.assign(state, { view, revision, unit, menu, square, tapped, trouble: "", refusedAsOld: false });
  // A page that lost the network may never learn what became of its tap, but this view is the truth.
  if (state.sending !== revision || wasAdrift) state.sending = false;
  tellNews(before, view);
  draw();
  if (state.sheet) openSheet(state.sheet);
  if (state.wholeLog) showWholeLog();
  if (view.odds_pending) setTimeout(fetchOdds, ODDS_AGAIN, update);
}

async function fetchOdds(update) {
  const view = newest === update && (await detail({ what: "odds" }).catch(() => null));
  if (view && newest === update) takeUp({ ...update, view });
}

/** The laptop's reply, or nothing if it failed or the match has moved on meanwhile. */
async function ask(query) {
  const revision = state.revision;
  const reply = await detail(query).catch(() => null);
  return revision === state.revision ? reply : null;
}

// What taps do

async function send(command, { keepSquare = false } = {}) {
  const revision = state.revision;
  Object.assign(state, { sending: revision, refusal: "", more: false });
  state.square = keepSquare && state.square ? { ...state.square, kept: true } : null;
  if (keepSquare) state.unit = state.menu.unit;
  state.answered += 1;
  drawPanel();
  try {
    await post(revision, command);
  } catch (error) {
    const known = error instanceof Refusal;
    state.refusal = known ? error.message : "The laptop did not reply. Check the log to see whether that counted.";
    // The newer view may not have arrived yet. When it does, it must not clear this refusal.
    state.refusedAsOld = revision === state.revision && [409, 507].includes(error.status);
    if (state.sending === revision) state.sending = false;
    if (!known || error.status === 401) reconnect();
    drawPanel();
  }
}

/** Only the latest tap's reply is wanted. */
async function askForPanel(query) {
  state.asking = query;
  const reply = await ask(query);
  if (state.asking !== query) return null;
  state.asking = null;
  return reply;
}

async function choose(unit) {
  const menu = await askForPanel({ what: "unit", unit });
  if (!menu) return;
  Object.assign(state, { unit, menu, square: null, tapped: menu.square, refusal: "" });
  draw();
}

/** With `chooses`, as for a tap on the board, a square with one of the side's own units chooses that unit. */
async function trySquare([x, y], more = {}, chooses = false) {
  const square = { query: { what: "square", unit: actingUnit(), x, y, ...more } };
  const tapped = await askForPanel(square.query);
  if (!tapped) return;
  if (chooses && tapped.chooses) return choose(tapped.chooses);
  Object.assign(state, { square, tapped, refusal: "", more: false });
  announce([tapped.text, tapped.button?.label, tapped.button?.why_not].filter(Boolean).map(spoken).join(". "));
  draw();
  part("board").querySelector(".cursor").scrollIntoView({ block: "nearest", inline: "nearest" });
}

async function openSheet(unit) {
  state.sheet = unit;
  const found = await ask({ what: "sheet", unit });
  if (!found || state.sheet !== unit) return;
  patch(part("sheet"), wholeSheet(found.sheet, found.marks, closeSheet));
  if (!part("sheet").open) part("sheet").showModal();
}

function closeSheet() {
  state.sheet = "";
  // The panel was under the Close button.
  taps.unsettle();
  part("sheet").close();
  drawPanel();
}

async function showWholeLog() {
  state.wholeLog = (await ask({ what: "log" })) ?? state.wholeLog;
  draw();
}

function toggleZoom() {
  state.zoomed = !state.zoomed;
  draw();
  part("board").querySelector(".cursor, .chosen")?.scrollIntoView({ block: "nearest", inline: "center" });
}

function toggleMore() {
  state.more = !state.more;
  state.outOfTurn &&= state.more;
  draw();
  part("others")?.scrollIntoView({ block: "nearest" });
}

const waits = () => Boolean(state.trouble || state.sending || taps.settling);

/** What the panel's modules may do. */
const page = {
  send,
  choose,
  trySquare,
  toggleMore,
  announce,
  actOutOfTurn() {
    state.outOfTurn = state.more = true;
    draw();
  },
  change(alter) {
    alter();
    drawPanel();
  },
  // A button that only waits is not `disabled`, which would take the focus from it.
  button: (attributes, tap, ...content) =>
    html("button", { type: "button", ...attributes, onclick: (event) => taps.counts(event) && !waits() && !state.asking && tap() }, content),
  field(label, attributes, give) {
    const onsubmit = (event) => {
      event.preventDefault();
      if (!waits()) give(event.target.elements[0].value);
    };
    return html("form", { class: "row", onsubmit },
      html("input", { ...attributes, "aria-label": label, autocomplete: "off", autocapitalize: "off" }),
      html("button", { class: "answer usual" }, "OK"));
  },
};

// Drawing

function layout() {
  const { view, menu, draft } = state;
  const meanings = (buttons = []) => buttons.map((button) => button.command);
  const offered = view.answering
    ? [view.question.id, draft.totals, view.answering.groups.map((group) => meanings(group.options)), meanings(view.answering.earlier)]
    : [view.question?.id, view.your_go || state.outOfTurn, state.more, meanings(menu?.actions), meanings(menu?.going_on), view.undo];
  // Until the player taps a square, the view chooses the target.
  return JSON.stringify([offered, !state.square && state.tapped?.button?.command, Boolean(state.tapped)]);
}

function drawPanel() {
  if (!state.view) return;
  const element = part("panel");
  const hadFocus = element.contains(document.activeElement);
  const now = layout();
  if (now !== state.layout || (state.answered && !state.sending)) {
    if (state.view.side) taps.unsettle();
    state.answered = 0;
  }
  state.layout = now;
  patch(element, panel(state.view, state, page));
  element.dataset.revision = state.revision;
  element.setAttribute("aria-busy", Boolean(state.sending));
  if (waits()) for (const button of element.querySelectorAll("button")) button.setAttribute("aria-disabled", "true");
  if (hadFocus && !element.contains(document.activeElement)) part("prompt").focus({ preventScroll: true });
}

function drawBoard() {
  const { view, menu, tapped } = state;
  part("board").hidden = !view.board;
  if (!view.board) return;
  const acting = view.answering?.unit || (menu && (view.your_go || state.outOfTurn));
  const points = acting && !(view.answering?.pad || view.answering?.typed);
  const marks = acting ? { unit: actingUnit(), reach: view.answering?.reach ?? menu?.reach, tapped } : { unit: view.question && view.involved[0] };
  patch(part("board"), board(view, { ...marks, tap: points && ((cell) => trySquare(cell, {}, true)) }, { on: state.zoomed, toggle: toggleZoom }));
}

function draw() {
  const { view, trouble } = state;
  const words = TROUBLES[trouble] ?? view?.warning;
  patch(part("trouble"), words && html("p", {}, words), trouble === "crowded" && html("button", { class: "small", onclick: () => reconnect() }, "Open it again"));
  document.body.classList.toggle("adrift", Boolean(trouble));
  if (!view) return;
  document.title = `${view.sides.find((side) => side.id === view.side)?.name ?? "Watching"} · ${view.title}`;
  document.body.classList.toggle("watching", !view.side);
  document.body.classList.toggle("on-board", Boolean(view.board));
  document.body.classList.toggle("over", view.over);
  // A television has two columns of rosters, and sizes their rows to fit.
  const rows = Math.max(...view.sides.map((side) => side.units.length)) * Math.ceil(view.sides.length / 2);
  document.body.style.setProperty("--rows", rows);
  document.body.classList.toggle("crowded", rows > 7);
  document.body.classList.toggle("roomy", rows < 4);
  part("panel").classList.toggle("yours", Boolean(view.answering || (view.menu && view.your_go)));
  patch(part("heading"), heading(view));
  drawBoard();
  patch(part("rosters"), rosters(view, openSheet));
  patch(part("sheets"), view.sheets.map(briefSheet), picture(view.picture));
  patch(part("log"), log(state.wholeLog ?? view.log, showWholeLog));
  patch(part("story").firstElementChild, lines(view.story));
  drawPanel();
}

part("sheet").addEventListener("click", (event) => event.clientY < part("sheet").offsetTop && event.target === part("sheet") && closeSheet());
part("sheet").addEventListener("close", () => (state.sheet = ""));
draw();
