// The view for a projector. It is the page with most sections hidden, laid out for a small screen
// and then enlarged to fill the real one.

import { changed, go, isProjector } from "./address.js";
import { all, byId, setText } from "./dom.js";

/** The least size of that small screen, in pixels. */
const SCREEN = { width: 800, height: 500 };
const MAX_BOARDS = 12;
/** The room that a board needs besides its own: between the columns, and for its two players. */
const AROUND_BOARD = { width: 14, height: 66 };
const TURN_TABLES_MS = 8000;

/** Makes the boards as large as their room allows. */
export function fitBoards() {
  if (!isProjector() || !byId("boards")) return;
  const { clientWidth, clientHeight, style } = byId("boards");
  const count = Math.min(all("#boards a").length, MAX_BOARDS);
  const sizes = Array.from({ length: count }, (_, at) =>
    Math.min(
      clientWidth / (at + 1) - AROUND_BOARD.width,
      clientHeight / Math.ceil(count / (at + 1)) - AROUND_BOARD.height,
    ),
  );
  style.setProperty("--board", `${Math.floor(Math.max(0, ...sizes))}px`);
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
  fitBoards();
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
