// The small boards of the running games. A game keeps its place while it runs, then shows its result
// for a moment, and then leaves the place to another.

import { changed, isProjector } from "./address.js";
import { drawBoard } from "./board.js";
import { byId, counted, html, patchChildren, setText, svg } from "./dom.js";
import { drawPlayer } from "./players.js";
import { fitProjector } from "./projector.js";
import { outcomeOf, picturesOf, stopped } from "./replay.js";
import { keepStill } from "./scrolling.js";
import { fetchReplay } from "./source.js";
/** @import { Picture, Replay } from "./replay.js" */
/** @import { LiveStatus } from "./source.js" */

/** @typedef {{game: Replay, until?: number} | null} Place `until` is set once its game is over. */

export const RESULT_MS = 4000;

/** @type {Place[]} */
let places = [];

/** @param {Place} place */
function card(place) {
  if (!place) return html("div", {});
  const { game } = place;
  const picture = /** @type {Picture} */ (picturesOf(game).at(-1));
  const player = (/** @type {number} */ side) => drawPlayer(html("div", {}), game, picture, side);
  const board = svg("svg", { class: "board", "aria-hidden": "true" });
  const href = changed({ game: game.id, turn: "", ...(isProjector() && { view: "" }) });
  return html(
    "a",
    { href, "data-game": game.id, "data-turn": game.first + game.frames.length - 1 },
    player(1),
    drawBoard(board, picture, game.size),
    player(0),
    game.clocks ? "" : html("p", { class: "outcome" }, outcomeOf(game)),
  );
}

/** @type {(isPlaying: boolean, running: number) => void} */
const drawBoards = (isPlaying, running) => {
  while (places.at(-1) === null) places.pop();
  keepStill(() => {
    byId("live").hidden = !isPlaying && places.length === 0;
    byId("live").classList.toggle("playing", running > 0);
    setText(byId("live-state"), `${running ? counted(running, "game") : "no game"} running`);
    patchChildren(byId("boards"), places.map(card));
  });
  fitProjector();
};

export function clearBoards() {
  places = [];
  if (byId("live")) drawBoards(false, 0);
}

/** @type {(place: Place, live: LiveStatus) => Promise<Place>} */
const placeNow = async (place, { boards, playing }) => {
  const running = boards.find(({ id }) => id === place?.game.id);
  if (!place || running) return running ? { game: running } : null;
  if (place.until && performance.now() > place.until) return null;
  if (place.game.result) return place;
  const [final, until] = [await fetchReplay(place.game.id), performance.now() + RESULT_MS];
  if (final) return final.result ? { game: final, until } : null;
  // A game that has just ended may not be in the journal yet.
  const game = stopped(place.game, playing ? "Ending" : "Interrupted");
  return { game, until: place.until ?? until };
};

/** @param {LiveStatus} live */
export async function updateBoards(live) {
  const before = places;
  const now = await Promise.all(places.map((place) => placeNow(place, live)));
  // The boards were cleared meanwhile, so this status is of another page.
  if (places !== before) return;
  places = now;
  for (const game of live.boards.filter(({ id }) => !now.some((it) => it?.game.id === id))) {
    if (places.filter(Boolean).length >= live.boards.length) break;
    places[places.includes(null) ? places.indexOf(null) : places.length] = { game };
  }
  drawBoards(live.playing, live.running);
}
