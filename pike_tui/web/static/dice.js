// The dice pad. It knows how many dice there are and how many sides they have, and nothing of what they mean.

import { classes, html, unseen } from "./dom.js";

const MOST_BUTTONS = 48;
const BOUNCE = 250; // Two taps on one number that come closer than this are one doubled tap, and not a double.

/** A button for each number, or a field when there would be too many. */
function numbers(low, high, label, pick, page, resting) {
  if (high - low >= MOST_BUTTONS) {
    return page.field(label, { type: "number", inputmode: "numeric", min: low, max: high, required: true }, (typed) => pick(Number(typed)));
  }
  const all = Array.from({ length: high - low + 1 }, (_, at) => low + at);
  return html("div", { class: classes("numbers", all.length === 10 && "fives"), role: "group", "aria-label": label },
    all.map((number) => page.button({ class: "number", "aria-disabled": number === resting && "true" }, () => number !== resting && pick(number), number)));
}

/** `draft` holds the `faces` so far, the one that is `resting` after its tap, and whether the pad shows `totals`. */
export function dicePad({ pad, blank }, draft, page) {
  const [count, sides] = pad.dice;
  const give = (pips, faces) => page.send({ ...blank, value: [pad.dice, pips, faces] });

  function addFace(face) {
    const faces = [...draft.faces, face];
    if (faces.length === count) return give(faces.reduce((sum, each) => sum + each), faces);
    page.announce(`${face}. Now die ${faces.length + 1} of ${count}`);
    page.change(() => Object.assign(draft, { faces, resting: face }));
    clearTimeout(draft.timer);
    draft.timer = setTimeout(page.change, BOUNCE, () => (draft.resting = 0));
  }

  const slots = Array.from({ length: count }, (_, at) =>
    html("li", { class: classes("die", at === draft.faces.length && "next") }, draft.faces[at] ?? unseen("to come")));
  const showsSlots = count > 1 && !draft.totals;
  const rollForMe = page.button({ class: classes("answer", pad.app_dice && "usual") }, () => page.send(pad.roll_for_me), "Roll for me");
  return [
    showsSlots && html("div", { class: "dice" },
      html("ol", { "aria-label": "Your dice" }, slots),
      page.button({ class: "small", disabled: !draft.faces.length }, () => page.change(() => draft.faces.pop()), "Rub out")),
    draft.totals
      ? numbers(count, count * sides, "The total of the dice", (total) => give(total, []), page)
      : numbers(1, sides, count > 1 ? `Die ${draft.faces.length + 1} of ${count}` : "The die", addFace, page, draft.resting),
    html("div", { class: "row" },
      pad.total && page.button({ class: "answer" }, () => page.change(() => (draft.totals = !draft.totals)), draft.totals ? "Each die" : "Total"),
      rollForMe),
  ];
}
