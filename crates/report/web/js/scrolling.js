// Moves the page where the reader asked, and holds it still otherwise.

import { all, byId } from "./dom.js";

/** @type {(id: string, block: ScrollLogicalPosition) => void} */
export const goTo = (id, block) => {
  byId(id)?.focus({ preventScroll: true });
  byId(id)?.scrollIntoView({ block });
};

/** @param {Element} element */
const isInView = (element) => {
  const { top, bottom, height } = element.getBoundingClientRect();
  return height > 0 && bottom > 0 && top < innerHeight;
};

/**
 * Makes a `change` to the page, and then scrolls it so that what the reader was looking at is where
 * it was. That is the board if it is in view and in the page's flow, and otherwise a section.
 * @param {() => void} change
 */
export function keepStill(change) {
  const board = getComputedStyle(byId("viewer")).position === "sticky" ? [] : [byId("board")];
  const anchor = scrollY > 0 && [...board, ...all("#boards a, section")].find(isInView);
  const top = anchor ? anchor.getBoundingClientRect().top : 0;
  change();
  if (anchor && anchor.getClientRects().length > 0)
    scrollBy(0, anchor.getBoundingClientRect().top - top);
}
