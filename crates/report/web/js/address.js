// Reads and writes the part of the URL after `#`. It holds all that the reader has chosen: the page,
// the filters, the page of the list, the game and the turn.

/**
 * @typedef {{event: string, player: string, view: string}} PageKey A part that is not set is empty.
 */

export const FILTERS = ["engine", "opponent", "result", "reason", "round", "replay"];
const OTHER_KEYS = ["event", "player", "view", "page", "game", "turn", "find"];
const VIEWS = ["games", "projector"];
/** The sections that an event's page has, and a folder's index does not. */
const EVENT_SECTIONS = ["#standings", "#crosstable", "#forfeits", "#bracket", "#sprt", "#viewer"];

/** In a folder, the key of its oldest event. */
const oldestEvent = document.body.dataset.oldest;

/** An address without `=` names a section. */
export const parameters = () =>
  new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "");

/** The id of the chosen game. In a folder, one without an event is from before a second came. */
export const chosenGame = () => {
  const id = parameters().get("game") ?? "";
  return id && oldestEvent && !id.includes("/") ? `${oldestEvent}/${id}` : id;
};

export const chosenTurn = () => {
  const turn = Number.parseInt(parameters().get("turn") ?? "", 10);
  return Number.isNaN(turn) ? undefined : turn;
};

/** The page of a list, counted from 1. */
export const chosenPage = () =>
  Math.max(1, Number.parseInt(parameters().get("page") ?? "", 10) || 1);

export const hasFilters = () => FILTERS.some((name) => parameters().has(name));

export const isProjector = () => parameters().get("view") === "projector";

/** @returns {PageKey} */
export function pageKey() {
  const [given, player] = [parameters(), parameters().get("player") ?? ""];
  if (oldestEvent === undefined) return { event: "", player, view: "" };
  const event = (given.get("event") ?? "").replace(/\/$/, "");
  if (event || player) return { event, player, view: "" };
  if (EVENT_SECTIONS.includes(location.hash)) return { event: oldestEvent, player, view: "" };
  if (hasFilters() || given.get("view") === "games" || location.hash === "#games")
    return { event, player, view: "games" };
  return { event: chosenGame().match(/^(.*)\//)?.[1] ?? "", player, view: "" };
}

/** The parts of the address that mean nothing here. */
export const unknownParts = () =>
  [...parameters()]
    .filter(([key, value]) =>
      key === "view" ? !VIEWS.includes(value) : ![...FILTERS, ...OTHER_KEYS].includes(key),
    )
    .map(([key, value]) => `${key}=${value}`);

/**
 * The parameters that have a value.
 * @param {Record<string, string>} values
 */
export const query = (values) =>
  String(new URLSearchParams(Object.entries(values).filter(([, value]) => value)))
    .replaceAll("%7E", "~")
    .replaceAll("%2F", "/");

/**
 * The present address with some `changes`. An empty value takes its parameter away.
 * @param {Record<string, string>} changes
 */
export function changed(changes) {
  const { event, player, view } = pageKey();
  const page = { event, player, view: isProjector() ? "projector" : view };
  return `#${query({ ...page, ...Object.fromEntries(parameters()), ...page, ...changes })}`;
}

/** Has Back return to where the page is scrolled now. */
export const rememberScroll = () => history.replaceState({ scrollY }, "");

/**
 * Changes the address, without scrolling. Back undoes the change, unless it is `isMinor`.
 * @param {Record<string, string>} changes
 */
export function go(changes, isMinor = false) {
  rememberScroll();
  history[isMinor ? "replaceState" : "pushState"]({ scrollY }, "", changed(changes));
  dispatchEvent(new HashChangeEvent("hashchange"));
}
