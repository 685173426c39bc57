// The form that filters the list of games. The address holds the chosen filters.

import { FILTERS, go, parameters } from "./address.js";
import { byId, html, patchChildren, setText } from "./dom.js";
/** @import { Listed, Row } from "./list.js" */

const form = /** @type {HTMLFormElement} */ (byId("filters"));

/**
 * The choices of the result filter. Each has a value, a label, and a test that is given White's
 * points and the chosen engine's points, both doubled.
 * @type {[string, string, (white: number, own: number) => boolean][]}
 */
const OUTCOMES = [
  ["won", "Won", (_, own) => own === 2],
  ["lost", "Lost", (_, own) => own === 0],
  ["white", "White won", (white) => white === 2],
  ["black", "Black won", (white) => white === 0],
  ["draw", "Drawn", (white) => white === 1],
];

form.addEventListener("change", () => {
  const chosen = new FormData(form);
  const filters = FILTERS.map((name) => [name, String(chosen.get(name) ?? "")]);
  go({ ...Object.fromEntries(filters), page: "" });
});

/**
 * Fills a filter with `choices`, and selects the one in the address. If the address has another,
 * that is added, and returned in words.
 * @type {(name: string, choices: string[][]) => string}
 */
const offer = (name, choices) => {
  const [select, chosen] = [form[name], parameters().get(name) ?? ""];
  const isUnknown = chosen !== "" && !choices.some(([value]) => value === chosen);
  const options = [["", "Any"], ...choices, ...(isUnknown ? [[chosen, chosen]] : [])];
  patchChildren(
    select,
    options.map(([value, label]) => html("option", { value }, label)),
  );
  select.value = chosen;
  select.parentElement.hidden = choices.length < 2 && !chosen && name !== "result";
  return isUnknown ? `the ${name} “${chosen}”` : "";
};

/** @type {(games: Listed, lacksReplays: boolean) => void} */
export const showFilters = ({ engines, reasons, coloured, noun, rows }, lacksReplays) => {
  const order = new Intl.Collator("en", { numeric: true });
  const choices = (/** @type {{name: string, label: string}[]} */ named) =>
    named
      .filter(({ name }) => name)
      .map(({ name, label }) => [name, label])
      .sort(([, a], [, b]) => order.compare(a, b));
  const own = engines.filter(({ isOwn }) => isOwn);
  const rounds = [...new Set(rows.map(([, , , round]) => round))].filter(Boolean).map(String);
  // "Won" and "Lost" mean nothing until the list is about someone.
  const [given, useless] = [parameters(), coloured ? [] : ["white", "black"]];
  if (own.length === 0 && !given.has("engine") && !given.has("opponent"))
    useless.push(...["won", "lost"].filter((value) => value !== given.get("result")));
  const outcomes = OUTCOMES.filter(([value]) => !useless.includes(value));
  const unknown = [
    offer("engine", choices(own.length > 0 ? own : engines)),
    offer("opponent", choices(own.length === 1 ? engines.filter((it) => !it.isOwn) : engines)),
    offer(
      "result",
      outcomes.map(([value, label]) => [value, label]),
    ),
    offer("reason", choices(reasons)),
    offer("round", choices(rounds.map((name) => ({ name, label: name })))),
  ].filter(Boolean);
  setText(byId("engine-title"), own.length > 0 ? "Version" : noun);
  setText(
    byId("unknown-filter"),
    unknown.length > 0 ? `No game in this list has ${unknown.join(", or ")}.` : "",
  );
  form.replay.checked = parameters().has("replay");
  form.replay.parentElement.hidden = !lacksReplays && !form.replay.checked;
};

/**
 * The test that the address's filters make of a game, apart from whether it has a replay.
 * @type {(games: Listed) => (row: Row) => boolean}
 */
export const chosenFilter = ({ engines, entrants, reasons }) => {
  const [engine, opponent, result, reason, round] = FILTERS.map((name) => parameters().get(name));
  const hasOwn = engines.some(({ isOwn }) => isOwn);
  const isEngine = entrants.map(([at]) =>
    engine ? engines[at].name === engine : engines[at].isOwn || !hasOwn,
  );
  const isOpponent = entrants.map(([at]) => !opponent || engines[at].name === opponent);
  const fitsResult = OUTCOMES.find(([value]) => value === result)?.[2] ?? (() => !result);
  return ([, white, black, inRound, , halves, why]) =>
    (!reason || reasons[why].name === reason) &&
    (!round || inRound === Number(round)) &&
    ((isEngine[white] && isOpponent[black] && fitsResult(halves, halves)) ||
      (isEngine[black] && isOpponent[white] && fitsResult(halves, 2 - halves)));
};
