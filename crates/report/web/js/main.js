// Starts the document's script, and shows what the address asks for whenever it changes.

import { chosenGame, hasFilters, isProjector, rememberScroll } from "./address.js";
import { clearBoards } from "./boards.js";
import { GameList } from "./list.js";
import { goLive } from "./live.js";
import { notePage } from "./notices.js";
import { ShownPage } from "./pages.js";
import { showProjector, startProjector } from "./projector.js";
import { goTo } from "./scrolling.js";
import { showSections, startSections } from "./sections.js";
import { isServed } from "./source.js";
import { WatchedGame } from "./watched.js";

const list = new GameList();
const shownPage = new ShownPage(list);
const watched = new WatchedGame(list);
/** The number of addresses that are being shown at this moment. */
let pending = 0;

/** @type {(isNewPage: boolean, place?: {scrollY: number} | null) => void} */
const scrollToAddress = (isNewPage, place) => {
  if (place) scrollTo(0, place.scrollY);
  else if (isProjector()) scrollTo(0, 0);
  else if (chosenGame()) goTo("viewer", "nearest");
  else if (hasFilters()) goTo("games", "start");
  else if (/^#[\w-]+$/.test(location.hash)) goTo(location.hash.slice(1), "start");
  else if (isNewPage) scrollTo(0, 0);
};

/** @param {boolean} isFirst */
async function show(isFirst) {
  const [isNewPage, place] = [!shownPage.isWanted(), isFirst ? null : history.state];
  if (isNewPage) {
    if (!(await shownPage.open().catch(() => notePage(false)))) return;
    clearBoards();
    // A screen reader then starts at the new page's title.
    if (!isFirst) document.querySelector("h1")?.focus({ preventScroll: true });
  }
  list.show();
  notePage(true);
  showProjector();
  const board = watched.show(isNewPage || isFirst);
  showSections();
  await board;
  scrollToAddress(isNewPage, place);
}

async function showAddress(isFirst = false) {
  pending++;
  document.body.ariaBusy = "true";
  await show(isFirst);
  if (--pending === 0) document.body.ariaBusy = null;
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || !link.href || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
  if (/^#[\w-]+$/.test(link.hash)) {
    // A section's link leaves the address as it is, since that says which page this is.
    event.preventDefault();
    goTo(link.hash.slice(1), "start");
  } else if (link.href === location.href) {
    // A link to the present address fires no `hashchange` event.
    event.preventDefault();
    history.replaceState(null, "");
    showAddress();
  } else {
    rememberScroll();
  }
});
addEventListener("hashchange", () => showAddress());
startSections(() => watched.parameters());
startProjector();
showAddress(true).then(() => isServed && goLive(shownPage, watched, showAddress));
