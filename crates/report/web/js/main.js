// Starts the page's script, and shows what the URL asks for: a game (`#game=ID&turn=N`), or a
// filtered list (such as `#engine=NAME`).

import { byId, embedded } from "./dom.js";
import { GameList } from "./list.js";
import { fetchReplay, goLive } from "./live.js";
import { Viewer } from "./viewer.js";
/** @import { Replay } from "./replay.js" */

const isServed = "served" in document.body.dataset;
/** The embedded replays. Each line has a game's row in the list, its id, and its JSON. */
const stored = (byId("replay-data").textContent ?? "").split("\n").filter(Boolean);
const list = new GameList(isServed ? null : new Set(stored.map((line) => parseInt(line))));
const viewer = byId("viewer") ? new Viewer() : null;

/** The id of the game that was last requested. A late response for any other game is ignored. */
let wanted = "";
/**
 * Until the reader uses the board or a key, the board switches to another running game whenever its
 * game ends.
 */
let isUntouched = true;

/** @type {(id: string) => Replay | null} */
const storedReplay = (id) => {
  const line = stored.find((game) => game.split(" ", 2)[1] === id);
  return line ? JSON.parse(line.slice(line.indexOf("{"))) : null;
};

/** @type {(id: string, turn?: number) => Promise<void>} */
const openGame = async (id, turn) => {
  wanted = id;
  const replay = isServed ? await fetchReplay(id).catch(() => null) : storedReplay(id);
  if (wanted !== id) return;
  if (replay) viewer?.open(replay, turn);
  else
    viewer?.close(
      isServed ? `The server has no replay of ${id}.` : `This file has no replay of ${id}.`,
    );
  list.mark(id);
};

/** @type {(id: string, block: ScrollLogicalPosition) => void} */
const goTo = (id, block) => {
  byId(id)?.focus({ preventScroll: true });
  byId(id)?.scrollIntoView({ block });
};

async function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const [game, turn] = [address.get("game"), Number.parseInt(address.get("turn") ?? "", 10)];
  if (game) {
    isUntouched = false;
    await openGame(game, Number.isNaN(turn) ? undefined : turn);
    goTo("viewer", "nearest");
  } else if (location.hash.includes("=")) {
    list.show(address);
    goTo("games", "start");
  }
}

/** @param {Replay[]} boards */
async function followRunning(boards) {
  const shown = viewer?.replay;
  const running = boards.find(({ id }) => id === shown?.id);
  const next = boards[0]?.id ?? (shown ? null : list.firstReplayable());
  if (isUntouched && !running && next) return openGame(next);
  if (!shown || shown.result || running?.first === shown.frames.length - 1) return;
  const replay = await fetchReplay(shown.id);
  if (wanted !== shown.id) return;
  if (replay) viewer?.extend(replay);
  else viewer?.close("This game was stopped before its end.");
}

list.load(embedded("list-data"));
addEventListener("hashchange", followAddress);
document.addEventListener("click", ({ target }) => {
  // A click on a link to the current URL fires no `hashchange` event, so it is handled here.
  if (target instanceof Element && target.closest("a")?.href === location.href) followAddress();
});
for (const type of ["pointerdown", "focusin"]) {
  byId("viewer")?.addEventListener(type, () => (isUntouched = false));
}
addEventListener("keydown", () => (isUntouched = false));
followAddress();
if (isServed) {
  goLive(list, followRunning);
} else if (!wanted) {
  const first = list.firstReplayable();
  if (first) openGame(first);
}
