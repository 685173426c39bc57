// Draws a player's line beside a board: its name, its squares or moves left, and its clock.

import { all, counted, html, nameElement, setText } from "./dom.js";
import { SIDES } from "./replay.js";
/** @import { Picture, Replay } from "./replay.js" */

/** @type {(milliseconds: number) => string} */
const onClock = (milliseconds) => {
  const seconds = Math.max(milliseconds, 0) / 1000;
  if (seconds < 60) return (Math.floor(seconds * 10) / 10).toFixed(1);
  const two = (/** @type {number} */ number) => String(Math.floor(number % 60)).padStart(2, "0");
  if (seconds < 3600) return `${Math.floor(seconds / 60)}:${two(seconds)}`;
  return `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
};

/** @type {(picture: Picture, side: number) => string} */
const holding = ({ cells, count }, side) => {
  if (count) return `${counted(count[side], "move")} left`;
  if (!cells.some((symbol) => "wbWBXY".includes(symbol))) return "";
  return counted(cells.filter((symbol) => ["wWX", "bBY"][side].includes(symbol)).length, "square");
};

/**
 * A player's clock. For the side to move, `data-zero` is the moment at which the clock reads zero.
 * The clock counts down to that moment, or up from it if there is no time limit.
 * @type {(replay: Replay, side: number) => HTMLElement}
 */
const clock = ({ clocks, thinking = 0, frames }, side) => {
  const left = clocks?.[side] ?? null;
  if (!clocks || frames[frames.length - 1][1] !== side) {
    return html("span", { class: "clock" }, left === null ? "" : onClock(left));
  }
  const run = {
    "data-zero": performance.now() - thinking + (left ?? 0),
    "data-way": left === null ? 1 : -1,
  };
  return tick(html("span", { class: "clock ticking", ...run }));
};

/** @type {(shown: HTMLElement) => HTMLElement} */
const tick = (shown) => {
  setText(
    shown,
    onClock((performance.now() - Number(shown.dataset.zero)) * Number(shown.dataset.way)),
  );
  return shown;
};

export const tickClocks = () => all(".ticking").forEach(tick);

/** @type {(line: HTMLElement, replay: Replay, picture: Picture, side: number) => HTMLElement} */
export const drawPlayer = (line, replay, picture, side) => {
  line.className = `player ${SIDES[side]}`;
  line.replaceChildren(
    nameElement(replay.names[side]),
    html("span", { class: "holding" }, holding(picture, side)),
    clock(replay, side),
  );
  return line;
};
