// The link with the laptop: a stream of views that mends itself, commands, and questions about detail.

const RETRY = 300;
const RETRY_SLOWLY = 3000;
const TO_OPEN = 900;
const SILENCE = 5000; // The laptop sends a heartbeat every 2 s.
const TO_REPLY = 5000;

export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

async function request(address, options = {}) {
  const response = await fetch(address, { ...options, signal: AbortSignal.timeout(TO_REPLY) });
  const reply = await response.json();
  if (!response.ok) throw new Refusal(response.status, reply.error);
  return reply;
}

export const detail = (query) => request(`detail?${new URLSearchParams(query)}`);

export const post = (revision, command) =>
  request("command", { method: "POST", headers: { "Content-Type": "application/json", "X-Pike": "1" }, body: JSON.stringify({ revision, command }) });

/**
 * Calls `onView` with each view, and `onTrouble` with why there are none: "asleep", "lost", "stopped", "crowded",
 * "fault", "unknown" or "renewed". Returns the function that starts the stream afresh.
 */
export function follow(onView, onTrouble) {
  let stream, timer, trouble;

  function after(delay, act) {
    clearTimeout(timer);
    timer = setTimeout(act, delay);
  }

  function close(why) {
    clearTimeout(timer);
    stream?.close();
    stream = null;
    // Sharing that was stopped is still stopped while it cannot be reached.
    if (trouble !== "renewed" && !(why === "lost" && trouble === "stopped")) onTrouble((trouble = why));
  }

  function retry(why, delay = RETRY) {
    close(why);
    after(delay, open);
  }

  // A stream does not tell why it was refused, so ask in a way that does.
  async function refused() {
    close(trouble ?? "lost");
    const status = await detail({}).catch((error) => error.status);
    if (stream) return;
    if (status === 401) retry("unknown", RETRY_SLOWLY);
    else retry("lost");
  }

  function open() {
    if (trouble === "renewed") return;
    // A phone ends a hidden page's stream without telling it.
    if (document.hidden) return close("asleep");
    stream?.close();
    stream = new EventSource("events");
    const heard = () => after(SILENCE, () => retry("lost", 0));
    after(TO_OPEN, () => retry("lost", 0));
    stream.onopen = heard;
    stream.onerror = () => (stream.readyState === EventSource.CLOSED ? refused() : retry("lost"));
    stream.addEventListener("beat", heard);
    stream.addEventListener("view", (event) => {
      heard();
      trouble = undefined;
      onView(JSON.parse(event.data));
    });
    stream.addEventListener("end", (event) => {
      const why = JSON.parse(event.data);
      if (why === "stopped") retry(why);
      else if (why === "fault") retry(why, RETRY_SLOWLY);
      else close(why);
    });
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("pageshow", (event) => event.persisted && open());
  addEventListener("pagehide", () => close("asleep"));
  addEventListener("online", open);
  addEventListener("offline", () => retry("lost"));
  open();
  return open;
}
