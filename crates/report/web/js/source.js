// Gets pages and replays: from the server, or else from the data that a report's file holds.

import { query } from "./address.js";
import { byId, embedded, html } from "./dom.js";
/** @import { PageKey } from "./address.js" */
/** @import { Listed } from "./list.js" */
/** @import { Replay } from "./replay.js" */

/**
 * @typedef {object} Page
 * @property {string} [version] Only a served page has one.
 * @property {string} title
 * @property {Node} heading Its children are the content, as are those of `tables`.
 * @property {Node} tables
 * @property {Listed | null} list
 *
 * @typedef {object} LiveStatus
 * @property {string} version
 * @property {boolean} playing
 * @property {number} running
 * @property {Replay[]} boards
 * @property {boolean} closing
 */

export const isServed = "version" in document.body.dataset;

/** The page with which the document came. */
export const firstPage = /** @type {Page} */ ({
  version: document.body.dataset.version,
  title: document.title,
  heading: byId("heading").cloneNode(true),
  tables: byId("tables").cloneNode(true),
  list: embedded("list-data"),
});

/** The JSON of each replay in a file, by its id. */
const storedReplays = new Map(
  (byId("replay-data").textContent ?? "")
    .split("\n")
    .filter(Boolean)
    .map((line) => [line.slice(0, line.indexOf(" ")), line.slice(line.indexOf(" "))]),
);

/** @param {string} id */
export const canReplay = (id) => isServed || storedReplays.has(id);

/** @type {(path: string, values: Record<string, string>) => Promise<any>} */
const ask = async (path, values) => {
  const response = await fetch(`${path}?${query(values)}`, { signal: AbortSignal.timeout(60_000) });
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
};

/** @type {(key: PageKey) => Promise<LiveStatus>} */
export const fetchLiveStatus = (key) => ask("live.json", key);

/** @type {(id: string) => Promise<Replay | null>} */
export const fetchReplay = async (id) =>
  isServed ? ask("game.json", { id }) : JSON.parse(storedReplays.get(id) ?? "null");

/** @param {PageKey} key */
function storedPage({ event, player, view }) {
  /** @type {[{event: string | null, player: string | null, all_games: boolean}, string][]} */
  const pages = embedded("page-data");
  const [, packed] =
    pages.find(
      ([key]) =>
        (key.event ?? "") === event && (key.player ?? "") === player && key.all_games === !!view,
    ) ?? [];
  if (!packed) return null;
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  return new Response(stream).json();
}

/** @type {(key: PageKey) => Page} */
const missingPage = ({ event, player }) => {
  const back = html("nav", { class: "trail" }, html("a", { href: "#" }, "First page"));
  const what = [player && `the player “${player}”`, event && `the event “${event}”`];
  const why = `This file has no page for ${what.filter(Boolean).join(" in ")}.`;
  return {
    title: "Not found",
    heading: html("div", {}, back, html("h1", { tabindex: -1 }, "Not found")),
    tables: html("div", {}, html("section", { id: "missing" }, html("p", {}, why))),
    list: null,
  };
};

/** @type {(key: PageKey) => Promise<Page>} */
export const fetchPage = async (key) => {
  if (!isServed && !query(key)) return firstPage;
  const page = await (isServed ? ask("page.json", key) : storedPage(key));
  if (!page) return missingPage(key);
  // This HTML is made by agon's own templates, which escape what users and engines wrote.
  const parsed = (/** @type {string} */ text) =>
    new DOMParser().parseFromString(text, "text/html").body;
  return { ...page, heading: parsed(page.heading), tables: parsed(page.tables) };
};
