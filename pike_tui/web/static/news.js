// What a screen reader is told as play goes on.

import { html, spoken } from "./dom.js";

const KEPT = 12;
const region = document.getElementById("news");

export function announce(words) {
  region.append(html("p", {}, words));
  while (region.childElementCount > KEPT) region.firstElementChild.remove();
}

function prompt({ question, answering, headline }) {
  const parts = question ? [!answering && headline, question.prompt, question.sum, question.need] : [headline];
  return parts.filter((part) => part?.length).map(spoken).join(". ");
}

const told = (lines) => lines.map((line) => spoken(line.text));
const lastAt = (view) => view.log.at(-1)?.at ?? -1;

/** The lines that are new since `before`, and then the question, if that is new. */
export function tellNews(before, view) {
  if (before) {
    if (lastAt(view) < lastAt(before)) announce("An action was taken back");
    const logged = view.log.filter((action) => action.at > lastAt(before)).flatMap((action) => told(action.lines));
    const heard = new Set(before.question || !logged.length ? told(before.story) : []);
    const fresh = [...logged, ...(view.question ? told(view.story).filter((line) => !told(before.story).includes(line)) : [])];
    for (const line of new Set(fresh)) if (!heard.has(line)) announce(line);
  }
  if (!before || prompt(before) !== prompt(view)) announce(prompt(view));
}
