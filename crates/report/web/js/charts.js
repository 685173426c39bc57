// Draws the charts of each engine's evaluation and time over a game. Coordinates are percentages of
// a chart's width and height.

import { html, svg } from "./dom.js";
import { SIDES } from "./replay.js";
/** @import { Evaluation, Picture } from "./replay.js" */

/**
 * @typedef {{turn: number, side: number, value: number, text: string}} Reading
 * @typedef {(turn: number) => number} Across
 */

/** @type {(micros: number) => string} */
const duration = (micros) => {
  if (micros < 1e3) return `${micros} µs`;
  if (micros < 1e6) return `${(micros / 1e3).toFixed(micros < 1e4 ? 1 : 0)} ms`;
  return micros < 6e8 ? `${(micros / 1e6).toFixed(1)} s` : `${Math.round(micros / 6e7)} min`;
};

/** From this score on, an engine means that the game is won, and not a lead. */
const WON = 19_000;

/** @type {(evaluation: Evaluation) => {value: number, text: string}} */
const opinion = (evaluation) => {
  const isScore = typeof evaluation === "number";
  const value = isScore ? evaluation : evaluation.mate;
  if (isScore && Math.abs(value) < WON)
    return { value, text: `${value > 0 ? "+" : ""}${(value / 100).toFixed(2)}` };
  if (value === 0) return { value, text: "over" };
  const turns = isScore ? "" : ` in ${Math.abs(value)}`;
  return { value: value * Infinity, text: `${value > 0 ? "White" : "Black"} wins${turns}` };
};

/** @type {(readings: Reading[], x: Across) => SVGElement[]} */
const evaluationLines = (readings, x) => {
  // Huge scores are drawn at the edge and do not set the scale, or the others would look flat.
  const sizes = readings.map(({ value }) => Math.abs(value)).filter((size) => size < 1e4);
  const limit = Math.ceil(Math.max(1, ...sizes) / 100) * 100;
  const y = (/** @type {number} */ value) => 50 - 44 * Math.max(-1, Math.min(1, value / limit));
  const lines = SIDES.map((name, side) => {
    const own = readings.filter((reading) => reading.side === side);
    const points = own.map(({ turn, value }) => `${x(turn)},${y(value)}`);
    // The first point is repeated, so that a line with only one point is still visible.
    return svg("polyline", { class: name, points: [...points.slice(0, 1), ...points].join(" ") });
  });
  return [
    svg("line", { class: "zero", x2: "100%", y1: "50%", y2: "50%" }),
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, ...lines),
    svg("text", { x: 5, y: 12 }, sizes.length > 0 ? `+${limit / 100}` : ""),
  ];
};

/** @type {(readings: Reading[], x: Across) => SVGElement[]} */
const timeBars = (readings, x) => {
  const most = Math.max(1, ...readings.map(({ value }) => value));
  const width = Math.min((x(1) - x(0)) * 0.7, 3);
  const bars = readings.map(({ turn, side, value }) => {
    const height = Math.max((90 * value) / most, 2);
    const place = { x: `${x(turn) - width / 2}%`, y: `${100 - height}%` };
    return svg("rect", { class: SIDES[side], ...place, width: `${width}%`, height: `${height}%` });
  });
  return [...bars, svg("text", { x: 5, y: 12 }, duration(most))];
};

/**
 * The charts of evaluations and of times, with a cursor at `turn`. A chart is left out if the game
 * has no data for it.
 * @type {(pictures: Picture[], turn: number) => HTMLElement[]}
 */
export const chartsOf = (pictures, turn) => {
  /** @type {Across} */
  const x = (at) => (100 * (at + 0.5)) / pictures.length;
  /** @type {(title: string, read: (picture: Picture) => {value: number, text: string} | null, draw: typeof timeBars) => HTMLElement[]} */
  const chart = (title, read, draw) => {
    const readings = pictures.slice(1).flatMap((picture, before) => {
      const reading = read(picture);
      return reading ? [{ turn: before + 1, side: pictures[before].toMove, ...reading }] : [];
    });
    if (readings.length === 0) return [];
    const latest = SIDES.flatMap((name, side) => {
      const reading = readings.findLast((it) => it.side === side && it.turn <= turn);
      return reading ? [html("span", { class: name }, reading.text)] : [];
    });
    const cursor = svg("line", {
      class: "cursor",
      x1: `${x(turn)}%`,
      x2: `${x(turn)}%`,
      y2: "100%",
    });
    const caption = html("figcaption", {}, html("span", {}, title), ...latest);
    return [
      html(
        "figure",
        {},
        caption,
        svg("svg", { "aria-hidden": "true" }, ...draw(readings, x), cursor),
      ),
    ];
  };
  return [
    ...chart(
      "Evaluation, for White",
      (it) => (it.evaluation === null ? null : opinion(it.evaluation)),
      evaluationLines,
    ),
    ...chart(
      "Time a move",
      (it) => (it.micros === null ? null : { value: it.micros, text: duration(it.micros) }),
      timeBars,
    ),
  ];
};
