// The view for a projector. It is the page with most sections hidden, laid out for a small screen
// and then enlarged to fill the real one.

import { changed, go, isProjector } from "./address.js";
import { all, byId, setText } from "./dom.js";

/** The least size of that small screen, in pixels. */
const SCREEN = { width: 800, height: 500 };
const MAX_BOARDS = 12;
/** The boards take at most this share of the width. */
const BOARDS_SHARE = 0.64;
/** The room that a board needs besides its own: between the columns, and for its two players. */
const AROUND_BOARD = { width: 20, height: 64 };
/** In pixels. A table that would need less than the least size turns its pages. */
const LETTERS = { least: 14, usual: 17, most: 30 };
const TURN_TABLES_MS = 8000;

function fitBoards() {
  const [boards, count] = [byId("boards"), Math.min(all("#boards a").length, MAX_BOARDS)];
  if (count === 0) return;
  const { clientWidth, clientHeight } = all("main")[0];
  const sizes = Array.from({ length: count }, (_, at) =>
    Math.min(
      (BOARDS_SHARE * clientWidth) / (at + 1) - AROUND_BOARD.width,
      clientHeight / Math.ceil(count / (at + 1)) - AROUND_BOARD.height,
    ),
  );
  const size = Math.max(...sizes);
  boards.style.setProperty("--board", `${Math.floor(size)}px`);
  boards.style.setProperty("--columns", String(sizes.indexOf(size) + 1));
}

/** Makes the boards, and the letters of short tables, as large as their room allows. */
export function fitProjector() {
  if (!isProjector()) return;
  fitBoards();
  for (const room of all("[data-projected] .scroll:has(table)")) {
    const rows =
      room.querySelectorAll("tbody tr:not([hidden])").length +
      room.querySelectorAll("tbody th small:not(.phone)").length / 2;
    const byHeight = (room.clientHeight - 30) / rows / 1.88;
    const lettersInRow = room.closest("#events") ? 48 : room.matches(".round-sheet") ? 24 : 17;
    const byWidth = room.clientWidth / lettersInRow;
    const fitted = Math.min(byHeight, Math.max(byWidth, LETTERS.usual), LETTERS.most);
    const size = fitted < LETTERS.least ? LETTERS.usual : fitted;
    room.style.setProperty("--letters", `${Math.floor(size)}px`);
  }
}

export function showProjector() {
  const [isOn, link] = [isProjector(), byId("projector")];
  document.body.classList.toggle("projector", isOn);
  const scale = Math.min(innerWidth / SCREEN.width, innerHeight / SCREEN.height);
  document.body.style.setProperty("--scale", String(scale));
  link.hidden = !isOn && all("[data-projected]").length === 0;
  link.setAttribute("href", changed({ view: isOn ? "" : "projector" }));
  setText(link, isOn ? "Leave" : "Projector");
  if (!isOn && document.fullscreenElement) document.exitFullscreen();
  fitProjector();
}

/** Nobody can scroll a projected table, so a long one turns its own pages. */
function turnTables() {
  for (const table of isProjector() ? all("[data-projected] .scroll") : []) {
    const isAtEnd = table.scrollTop + table.clientHeight >= table.scrollHeight - 2;
    const top = isAtEnd ? 0 : table.scrollTop + table.clientHeight * 0.8;
    table.scrollTo({ top, behavior: "smooth" });
  }
}

export function startProjector() {
  addEventListener("resize", showProjector);
  addEventListener("keydown", ({ key }) => key === "Escape" && isProjector() && go({ view: "" }));
  byId("projector").addEventListener("click", (event) => {
    event.preventDefault();
    go({ view: isProjector() ? "" : "projector" });
    // If the browser refuses, the view still fills its window.
    if (isProjector()) document.documentElement.requestFullscreen?.().catch(() => {});
  });
  setInterval(turnTables, TURN_TABLES_MS);
}
