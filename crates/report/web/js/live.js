// Keeps a served page up to date by polling the server. A hidden tab does not poll.

import { clearBoards, updateBoards } from "./boards.js";
import { noteAnswer, noteSilence } from "./notices.js";
import { tickClocks } from "./players.js";
import { showProjector } from "./projector.js";
import { keepStill } from "./scrolling.js";
import { fetchLiveStatus } from "./source.js";
/** @import { ShownPage } from "./pages.js" */
/** @import { WatchedGame } from "./watched.js" */

const POLL_MS = { playing: 200, idle: 800, lost: 2000 };
/** A cut network gives no error, so this long without an answer counts as no connection. */
const SILENCE_MS = 10_000;

/**
 * Polls the server for ever. `showAddress` is called if the page that the address asks for could not
 * be fetched before.
 * @type {(page: ShownPage, watched: WatchedGame, showAddress: () => Promise<void>) => Promise<never>}
 */
export const goLive = async (page, watched, showAddress) => {
  setInterval(tickClocks, 100);
  const update = async () => {
    const { key } = page;
    const live = await fetchLiveStatus(key);
    if (!page.isWanted() && !document.body.ariaBusy) await showAddress();
    if (key !== page.key) return 0;
    const hasNewTables = live.version !== page.version;
    if (hasNewTables) await page.refresh().then(showProjector);
    await Promise.all([updateBoards(live), watched.follow(live, hasNewTables)]);
    noteAnswer(live.closing);
    return live.playing ? POLL_MS.playing : POLL_MS.idle;
  };
  const lose = () => {
    // The notice changes the heading, so the page is fetched again when the server is back.
    page.version = "";
    keepStill(noteSilence);
    clearBoards();
    watched.lose();
    return POLL_MS.lost;
  };
  for (;;) {
    const silence = setTimeout(lose, SILENCE_MS);
    const pause = document.hidden ? POLL_MS.playing : await update().catch(lose);
    clearTimeout(silence);
    await new Promise((resume) => setTimeout(resume, pause));
  }
};
