// Keeps the live page up to date by polling the server. A hidden tab does not poll.

import { drawBoard } from "./board.js";
import {
  byId,
  counted,
  embedded,
  html,
  linkTo,
  patch,
  patchChildren,
  setText,
  svg,
} from "./dom.js";
import { drawPlayer, stopClocks, tickClocks } from "./players.js";
import { picturesOf } from "./replay.js";
/** @import { GameList } from "./list.js" */
/** @import { Replay } from "./replay.js" */

/** @typedef {{version: string, playing: boolean, running: number, boards: Replay[]}} News */

const POLL_MS = { playing: 200, idle: 800, lost: 5000 };

/** @param {string} path */
async function ask(path) {
  const response = await fetch(path, { signal: AbortSignal.timeout(60_000) });
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

/** @type {(id: string) => Promise<Replay | null>} */
export const fetchReplay = async (id) =>
  (await ask(`game.json?${new URLSearchParams({ id })}`)).json();

/** @param {Replay} game */
function card(game) {
  const [picture] = picturesOf(game);
  const player = (/** @type {number} */ side) => drawPlayer(html("div", {}), game, picture, side);
  const board = drawBoard(
    svg("svg", { class: "board", "aria-hidden": "true" }),
    picture,
    game.size,
  );
  return html(
    "a",
    { href: linkTo({ game: game.id }), "data-turn": game.first },
    player(1),
    board,
    player(0),
  );
}

/** @type {(state: string, isPlaying: boolean, boards: Replay[]) => void} */
const drawLive = (state, isPlaying, boards) => {
  byId("live").hidden &&= !state;
  byId("live").classList.toggle("playing", isPlaying);
  setText(byId("live-state"), state || "no run is playing");
  // When a game ends, there is one board fewer until the next game starts. The surplus boards stay
  // on the page, so that the layout does not jump.
  const kept = isPlaying ? [...byId("boards").children].slice(boards.length) : [];
  for (const old of kept) old.querySelector(".ticking")?.classList.remove("ticking");
  patchChildren(byId("boards"), [...boards.map(card), ...kept]);
};

/** @param {GameList} list */
async function refreshTables(list) {
  const page = new DOMParser().parseFromString(await (await ask("./")).text(), "text/html");
  for (const id of ["heading", "tables"]) patch(byId(id), byId(id, page));
  list.load(embedded("list-data", page));
}

/**
 * Polls the server for ever, and calls `follow` with the running games after each poll.
 * @type {(list: GameList, follow: (boards: Replay[]) => Promise<void>) => Promise<never>}
 */
export const goLive = async (list, follow) => {
  setInterval(tickClocks, 100);
  let version = "";
  const update = async () => {
    /** @type {News} */
    const { version: latest, playing, running, boards } = await (await ask("live.json")).json();
    drawLive(playing ? `${counted(running, "game")} running` : "", playing, boards);
    if (latest !== version) await refreshTables(list);
    version = latest;
    await follow(boards);
    return playing ? POLL_MS.playing : POLL_MS.idle;
  };
  const giveUp = () => {
    drawLive("the server has stopped; agon serve brings the page back", false, []);
    stopClocks();
    return POLL_MS.lost;
  };
  for (;;) {
    const pause = document.hidden ? POLL_MS.playing : await update().catch(giveUp);
    await new Promise((resume) => setTimeout(resume, pause));
  }
};
