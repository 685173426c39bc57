// Shows the list of games, whose data comes from `page/game_list.rs`. Only the current page of the
// list is in the document.

import { changed, chosenPage, go, parameters } from "./address.js";
import { byId, counted, html, nameElement, patchChildren, setText } from "./dom.js";
import { chosenFilter, showFilters } from "./filters.js";
import { canReplay } from "./source.js";

/**
 * @typedef {[event: number, white: number, black: number, round: number, pair: number,
 *   halves: number, reason: number, score: number | null, number: number]} Row
 *
 * @typedef {object} Listed
 * @property {{name: string, label: string, isOwn: boolean}[]} engines
 * @property {[engine: number, slug: string][]} entrants
 * @property {{label: string, prefix: string}[]} events
 * @property {{name: string, label: string, meaning: string | null}[]} reasons
 * @property {number} total
 * @property {boolean} coloured Whether it is known who moved first.
 * @property {string} noun
 * @property {Row[]} rows
 */

const PAGE_ROWS = 16;
const RESULTS = ["0-1", "½-½", "1-0"];
const MARGIN_MEANING = "the winner’s lead in moves that were left to play";

export class GameList {
  /** @type {Listed | null} */
  #games = null;
  /** @type {Row[]} The rows that pass the filters. */
  #found = [];
  #replays = 0;
  #page = 0;
  #current = "";

  constructor() {
    const turn = (/** @type {number} */ way) => () =>
      go({ page: this.#page + way > 0 ? String(this.#page + way + 1) : "" });
    byId("earlier").addEventListener("click", turn(-1));
    byId("later").addEventListener("click", turn(1));
    byId("games-rows").addEventListener("click", ({ target }) => {
      if (target instanceof Element && !target.closest("a"))
        target.closest("tr")?.querySelector("a")?.click();
    });
  }

  /** Whether the games have moves to show on a board. */
  get hasMoves() {
    return Boolean(this.#games?.events.length);
  }

  /** @param {Listed | null} games */
  load(games) {
    this.#games = games;
    byId("games").hidden = !games;
    if (!games) return;
    const listed = games.rows.length;
    this.#replays = games.rows.filter((row) => this.#canReplay(row)).length;
    const notes = [
      listed < games.total &&
        `The list has ${counted(listed, "game")} of ${games.total.toLocaleString("en")}.`,
      this.hasMoves &&
        this.#replays < listed &&
        `This file can replay ${counted(this.#replays, "game")}, marked ▸. The tables cover all; agon serve replays any.`,
      !this.hasMoves && listed > 0 && "This source has results but no moves.",
    ];
    setText(byId("games-note"), notes.filter(Boolean).join(" "));
    setText(byId("first-title"), games.coloured ? "White" : games.noun);
    setText(byId("second-title"), games.coloured ? "Black" : "Opponent");
    const hasScores = games.rows.some((row) => row[7] !== null);
    byId("games").classList.toggle("unscored", !hasScores);
    const terms = [...games.reasons, { label: "Margin", meaning: hasScores && MARGIN_MEANING }];
    patchChildren(
      byId("games-terms"),
      terms.flatMap(({ label, meaning }) =>
        meaning ? [html("div", {}, html("dt", {}, label), " ", html("dd", {}, meaning))] : [],
      ),
    );
  }

  /** Shows the filters and the page that the address asks for. */
  show() {
    const games = this.#games;
    this.#found = [];
    if (!games) return;
    showFilters(games, this.#replays > 0 && this.#replays < games.rows.length);
    this.#found = games.rows.filter(chosenFilter(games));
    if (parameters().has("replay")) this.#found = this.#found.filter((row) => this.#canReplay(row));
    const [found, all] = [this.#found.length, games.rows.length];
    const pages = Math.max(1, Math.ceil(found / PAGE_ROWS));
    this.#page = Math.min(chosenPage(), pages) - 1;
    setText(
      byId("games-count"),
      (found < all ? `${found.toLocaleString("en")} of ` : "") + counted(all, "game"),
    );
    setText(byId("games-page"), `${this.#page + 1} / ${pages}`);
    byId("earlier").toggleAttribute("disabled", this.#page === 0);
    byId("later").toggleAttribute("disabled", this.#page === pages - 1);
    this.mark(this.#current);
  }

  /**
   * Marks the game that the board shows.
   * @param {string} id
   */
  mark(id) {
    this.#current = id;
    const shown = this.#found.slice(this.#page * PAGE_ROWS, (this.#page + 1) * PAGE_ROWS);
    patchChildren(
      byId("games-rows"),
      shown.map((row) => this.#row(row)),
    );
  }

  firstReplayable() {
    const row = this.#found.find((found) => this.#canReplay(found));
    return row ? this.#id(row) : "";
  }

  /** @param {Row} row */
  #id([event, white, black, round, pair]) {
    const { entrants, events } = /** @type {Listed} */ (this.#games);
    const names = `${entrants[white][1]}~${entrants[black][1]}`;
    return `${events[event]?.prefix}${names}~${round ? `r${round}~` : ""}${pair}`;
  }

  /** @param {Row} row */
  #canReplay(row) {
    return this.hasMoves && canReplay(this.#id(row));
  }

  /** @param {Row} row */
  #row(row) {
    const [event, white, black, round, , halves, reason, score, number] = row;
    const { engines, entrants, events, reasons } = /** @type {Listed} */ (this.#games);
    const id = this.#id(row);
    const first = this.#canReplay(row)
      ? html("a", { href: changed({ game: id, turn: "" }), title: id }, `▸ ${number}`)
      : html("span", { class: "quiet" }, String(number));
    const place = [events.length > 1 && events[event].label, round && `round ${round}`];
    const where = place.filter(Boolean).join(", ");
    const player = (/** @type {number} */ entrant, /** @type {boolean} */ hasWon) =>
      html(
        "td",
        { class: hasWon ? "text won" : "text" },
        nameElement(engines[entrants[entrant][0]].label),
      );
    return html(
      "tr",
      id === this.#current ? { "aria-current": "true" } : {},
      html("td", { class: "text" }, html("div", {}, first, where && nameElement(where))),
      player(white, halves === 2),
      html("td", { class: "middle" }, RESULTS[halves]),
      player(black, halves === 0),
      html("td", { class: "text quiet" }, nameElement(reasons[reason].label)),
      html("td", {}, score === null ? "" : String(Math.abs(score))),
    );
  }
}
