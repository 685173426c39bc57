// Says what the reader must know about the page itself: that its server does not answer, or that its
// address has a part that means nothing.

import { unknownParts } from "./address.js";
import { all, byId, setText } from "./dom.js";

/** When the server last answered. */
let lastAnswer = new Date();
/** Whether its last answer said that it was about to stop, and so had the final tables. */
let hasClosed = false;
let isLost = false;
/** Whether the page that the address asks for could not be fetched. */
let lacksPage = false;

/** Why the server cannot be asked, as the start of a sentence. */
export const whyLost = () => (hasClosed ? "The server has stopped" : "No connection");

function showNotice() {
  const isToday = lastAnswer.toDateString() === new Date().toDateString();
  const time = isToday ? lastAnswer.toLocaleTimeString() : lastAnswer.toLocaleString();
  const lost = hasClosed
    ? "The run has ended, and its server has stopped. These are its last tables; agon serve shows the rest."
    : `No connection. This page is as of ${time}, and may be old. If the run has ended, agon serve shows its results.`;
  const unknown = unknownParts().map(
    (part) => `“${part}” in the address is unknown, and is ignored.`,
  );
  const missing = lacksPage && "The page that you chose cannot be shown.";
  setText(byId("notice"), [missing, isLost && lost, ...unknown].filter(Boolean).join(" "));
  byId("notice").classList.toggle("warning", !isLost || !hasClosed);
}

/** @param {boolean} isShown Whether the page that the address asks for is. */
export function notePage(isShown) {
  lacksPage = !isShown;
  if (isShown) showNotice();
  else noteSilence();
}

/** @param {boolean} isClosing */
export function noteAnswer(isClosing) {
  [lastAnswer, hasClosed, isLost] = [new Date(), isClosing, false];
  showNotice();
}

export function noteSilence() {
  isLost = true;
  // Nothing says any more that these are being played.
  for (const state of all(".state.playing")) {
    state.classList.replace("playing", "open");
    state.querySelector("b")?.replaceChildren("No connection");
  }
  showNotice();
}
