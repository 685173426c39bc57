// Decides which game the large board shows: the one in the address, or else a running game, or else
// the first in the list. It keeps that game up to date.

import { changed, chosenGame, chosenTurn } from "./address.js";
import { RESULT_MS } from "./boards.js";
import { byId, setText } from "./dom.js";
import { whyLost } from "./notices.js";
import { stopped } from "./replay.js";
import { keepStill } from "./scrolling.js";
import { fetchReplay, isServed } from "./source.js";
import { Viewer } from "./viewer.js";
/** @import { GameList } from "./list.js" */
/** @import { LiveStatus } from "./source.js" */

export class WatchedGame {
  #viewer = new Viewer((id, turn) => this.#pin(id, turn));
  #list;
  /** The game in the address, if it has one. */
  #chosen = "";
  /** Counts the requests, so that a late answer to an earlier one is ignored. */
  #requests = 0;
  #lacksAnswer = false;
  /** Until this moment, a game that nobody chose stays to show how it ended. */
  #staysUntil = 0;
  #linking = 0;

  /** @param {GameList} list */
  constructor(list) {
    this.#list = list;
  }

  /** @returns {Record<string, string>} The parameters that lead to what the board shows. */
  parameters() {
    const { replay, turn } = this.#viewer;
    if (!replay) return {};
    const isAtEnd = turn === replay.frames.length - 1;
    return { game: replay.id, turn: isAtEnd ? "" : String(turn) };
  }

  /**
   * Shows what the address asks for.
   * @param {boolean} isNewPage
   */
  async show(isNewPage) {
    const [id, turn, shown, before] = [
      chosenGame(),
      chosenTurn(),
      this.#viewer.replay,
      this.#chosen,
    ];
    clearTimeout(this.#linking);
    this.#chosen = id;
    byId("viewer").hidden = !this.#list.hasMoves;
    if (isNewPage) this.#close("Choose a game to replay it here.");
    if (!this.#list.hasMoves) return;
    if (shown && id === shown.id && !isNewPage) {
      this.#requests++;
      this.#say("");
      if (turn !== this.#viewer.turn) this.#viewer.open(shown, turn);
    } else if (id || isNewPage || before) {
      await this.#open(id || this.#list.firstReplayable(), turn);
    }
  }

  /**
   * Follows the game on the board. If nobody chose it, the board then moves on to another.
   * @type {(live: LiveStatus, hasNewTables: boolean) => Promise<void>}
   */
  async follow(live, hasNewTables) {
    if (!this.#list.hasMoves) return;
    if (this.#chosen && this.#chosen !== this.#viewer.replay?.id) {
      const hasBegun = live.boards.some(({ id }) => id === this.#chosen);
      if (hasNewTables || hasBegun || this.#lacksAnswer)
        await this.#open(this.#chosen, chosenTurn());
      return;
    }
    await this.#update(live, hasNewTables);
    const shown = this.#viewer.replay;
    if (this.#chosen || shown?.clocks || performance.now() < this.#staysUntil) return;
    const next = live.boards[0]?.id ?? (shown ? "" : this.#list.firstReplayable());
    if (!next) return;
    await this.#open(next);
    if (live.boards.length > 0) this.#staysUntil = performance.now() + RESULT_MS;
  }

  /** Stops the clocks of a running game, since the server does not answer. */
  lose() {
    const shown = this.#viewer.replay;
    if (shown?.clocks) this.#viewer.extend(stopped(shown, "No connection"));
  }

  /** @type {(live: LiveStatus, hasNewTables: boolean) => Promise<void>} */
  async #update({ boards, playing }, hasNewTables) {
    const shown = this.#viewer.replay;
    if (!shown) return;
    const running = boards.find(({ id }) => id === shown.id);
    const isCurrent = running
      ? shown.clocks && running.first === shown.frames.length - 1
      : shown.result && !hasNewTables;
    if (isCurrent) return;
    const replay = await fetchReplay(shown.id);
    if (this.#viewer.replay !== shown) return;
    const why = playing ? "Not being played now" : "Interrupted; the next run plays it again";
    const now = replay ?? (shown.result ? shown : stopped(shown, why));
    keepStill(() => this.#viewer.extend(now));
    const hasEnded = (shown.clocks && !now.clocks) || (!shown.result && now.result);
    if (hasEnded) this.#staysUntil = performance.now() + RESULT_MS;
  }

  /** @type {(id: string, turn?: number) => Promise<void>} */
  async #open(id, turn) {
    const request = ++this.#requests;
    const replay = id ? await fetchReplay(id).catch(() => undefined) : null;
    if (request !== this.#requests) return;
    this.#lacksAnswer = replay === undefined;
    this.#say(this.#lacksAnswer ? `${whyLost()}, so ${id} cannot be shown.` : "");
    if (replay) {
      keepStill(() => this.#viewer.open(replay, turn));
      this.#list.mark(id);
    } else if (replay === null) {
      const owner = isServed ? "The server" : "This file";
      this.#close(id ? `${owner} has no replay of ${id}.` : "There is no game to replay here.");
    }
  }

  /** @param {string} why */
  #close(why) {
    this.#requests++;
    this.#staysUntil = 0;
    this.#viewer.close(why);
    this.#list.mark("");
  }

  /** @param {string} note */
  #say(note) {
    setText(byId("viewer-note"), note);
  }

  /**
   * Writes the game and the turn to the address. After the first step, that waits a moment, because
   * browsers limit how often an address may change, and a held key would exceed that limit.
   * @type {(id: string, turn: number) => void}
   */
  #pin(id, turn) {
    const write = () =>
      history.replaceState(history.state, "", changed({ game: id, turn: String(turn) }));
    clearTimeout(this.#linking);
    if (this.#chosen === id) this.#linking = setTimeout(write, 300);
    else write();
    this.#chosen = id;
    this.#say("");
  }
}
