// Which taps count. The next question can be on the screen between the two halves of a doubled tap, or arrive
// under a thumb that is already on its way, so new buttons wait a moment before they take any.

const SETTLING = 500;

export class Taps {
  #settledAt = 0;
  #pressedAt = Infinity;
  #timer;

  constructor(onSettled) {
    this.onSettled = onSettled;
    addEventListener("pointerdown", (event) => (this.#pressedAt = event.timeStamp), true);
    // A screen reader clicks with no press, so a press must be forgotten once it ends.
    for (const ending of ["click", "pointercancel"]) addEventListener(ending, () => (this.#pressedAt = Infinity));
    // A key that is held down would otherwise answer one question after another.
    addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault(), true);
  }

  get settling() {
    return this.#timer !== undefined;
  }

  /** The buttons have just changed. */
  unsettle() {
    this.#settledAt = performance.now() + SETTLING;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      this.#settledAt = performance.now();
      this.onSettled();
    }, SETTLING);
  }

  /** A press that began on the old buttons does not count, however late it is let go. A click made by a key has no `detail`. */
  counts(event) {
    return !this.settling && (!event.detail || this.#pressedAt >= this.#settledAt);
  }
}
