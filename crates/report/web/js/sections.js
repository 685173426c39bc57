// The parts of a page that answer to the reader: the links to its sections, the tabs of its rounds,
// the search among events, and "Copy link".

import { changed, chosenPage, go, parameters } from "./address.js";
import { all, byId, html, patchChildren, setText } from "./dom.js";

function showLinks() {
  const named = all("[data-nav]:not([hidden])");
  const links = named.map(({ id, dataset }) => html("a", { href: `#${id}` }, dataset.nav ?? ""));
  patchChildren(byId("sections"), links.length > 1 ? links : []);
}

function showRound() {
  const [tabs, wanted] = [all("#rounds a[data-round]"), parameters().get("round")];
  const isKnown = tabs.some(({ dataset }) => dataset.round === wanted);
  const shown = isKnown ? wanted : byId("rounds")?.dataset.shown;
  for (const tab of tabs) {
    tab.setAttribute("href", changed({ round: tab.dataset.round ?? "", page: "" }));
    tab.setAttribute("aria-current", String(tab.dataset.round === shown));
  }
  for (const round of all("#rounds div[data-round]")) round.hidden = round.dataset.round !== shown;
}

function showFound() {
  const box = byId("find");
  if (!(box instanceof HTMLInputElement)) return;
  if (box !== document.activeElement) box.value = parameters().get("find") ?? "";
  const [words, rows] = [box.value.toLowerCase().split(" "), all("#events tbody tr")];
  const found = rows.filter((row) => {
    const text = (row.textContent ?? "").toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const shown = new Set(found.slice(0, chosenPage() * Number(byId("events").dataset.rows)));
  for (const row of rows) row.hidden = !shown.has(row);
  byId("none-found").hidden = found.length > 0;
  byId("more-events").hidden = shown.size === found.length;
  setText(all("#more-events span")[0], `These are ${shown.size} of ${found.length}.`);
}

/** Makes the sections show what the address asks for. */
export function showSections() {
  showLinks();
  showRound();
  showFound();
}

/** @type {(button: HTMLElement, link: string) => Promise<void>} */
const copy = async (button, link) => {
  const url = new URL(link, location.href).href;
  try {
    await navigator.clipboard.writeText(url);
    setText(button, "Copied");
    setTimeout(() => setText(button, "Copy link"), 2000);
  } catch {
    // A page that is shared with the network, without TLS, may not use the clipboard.
    prompt("Copy this link", url);
  }
};

/** @param {() => Record<string, string>} onBoard The parameters that lead to what the board shows. */
export function startSections(onBoard) {
  for (const button of all(".copy")) {
    button.hidden = false;
    const isWithBoard = () => button.closest("#viewer") || parameters().has("game");
    button.addEventListener("click", () => copy(button, changed(isWithBoard() ? onBoard() : {})));
  }
  byId("tables").addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement) go({ find: target.value }, true);
  });
  byId("tables").addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.matches("#more-events button"))
      go({ page: String(chosenPage() + 1) }, true);
  });
  byId("tables").addEventListener("click", (event) => {
    const tab = event.target instanceof HTMLAnchorElement && event.target.dataset.round;
    if (!tab || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go({ round: tab, page: "" });
  });
}
