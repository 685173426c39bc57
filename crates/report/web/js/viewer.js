// The board that replays one game, and its controls.

import { changed } from "./address.js";
import { drawBoard } from "./board.js";
import { chartsOf } from "./charts.js";
import { byId, fill, html, patchChildren, setText } from "./dom.js";
import { drawPlayer } from "./players.js";
import { SIDES, outcomeOf, picturesOf } from "./replay.js";
/** @import { Picture, Replay } from "./replay.js" */

const PLAY_EVERY_MS = 600;

export class Viewer {
  /** @type {Replay | null} */
  replay = null;
  /** @type {Picture[]} */
  #pictures = [];
  #turn = 0;
  #playing = 0;
  #onStep;
  #slider = /** @type {HTMLInputElement} */ (byId("turn"));

  /** @param {(id: string, turn: number) => void} onStep Called when the reader goes to a turn. */
  constructor(onStep) {
    this.#onStep = onStep;
    /** @type {[button: string, key: string, act: () => void][]} */
    const actions = [
      ["to-start", "Home", () => this.#jump(0)],
      ["back", "ArrowLeft", () => this.#jump(this.#turn - 1)],
      ["play", " ", () => this.#play(!this.#playing)],
      ["forward", "ArrowRight", () => this.#jump(this.#turn + 1)],
      ["to-end", "End", () => this.#jump(Infinity)],
    ];
    for (const [button, , act] of actions) byId(button).addEventListener("click", act);
    document.addEventListener("keydown", (event) => {
      const action = actions.find(([, key]) => key === event.key);
      if (!action || !this.replay || !isForTheBoard(event)) return;
      event.preventDefault();
      action[2]();
    });
    this.#slider.addEventListener("input", () => this.#jump(this.#slider.valueAsNumber));
    byId("charts").addEventListener("click", ({ clientX }) => {
      const { left, width } = byId("charts").getBoundingClientRect();
      this.#jump(Math.floor(((clientX - left) / width) * this.#pictures.length));
    });
    byId("moves").addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) this.#jump(Number(target.value));
    });
  }

  /** @type {(replay: Replay, turn?: number) => void} */
  open(replay, turn = Infinity) {
    this.#play(false);
    this.#load(replay, turn);
  }

  get turn() {
    return this.#turn;
  }

  /**
   * Loads a newer replay of the same game. The board moves on to the newest turn, unless the
   * reader has stepped back to an earlier one.
   * @param {Replay} replay
   */
  extend(replay) {
    this.#load(replay, this.#turn === this.#pictures.length - 1 ? Infinity : this.#turn);
  }

  /** @param {string} why */
  close(why) {
    this.#play(false);
    this.replay = null;
    setText(byId("no-game"), why);
    [byId("no-game").hidden, byId("game").hidden] = [false, true];
  }

  /** @type {(replay: Replay, turn: number) => void} */
  #load(replay, turn) {
    [this.replay, this.#pictures] = [replay, picturesOf(replay)];
    [byId("no-game").hidden, byId("game").hidden] = [true, false];
    byId("game").classList.toggle("result-only", Boolean(replay.resultOnly));
    byId("key").hidden = !this.#pictures.some(({ shot }) => shot !== null);
    setText(byId("ending"), outcomeOf(replay));
    this.#slider.max = String(this.#pictures.length - 1);
    this.#draw(turn);
  }

  /** @param {number} turn */
  #jump(turn) {
    this.#play(false);
    this.#step(turn);
  }

  /** @param {number} turn */
  #step(turn) {
    this.#draw(turn);
    if (this.replay) this.#onStep(this.replay.id, this.#turn);
  }

  /** @param {boolean} isOn */
  #play(isOn) {
    clearInterval(this.#playing);
    this.#playing = 0;
    fill(byId("play"), { "aria-pressed": String(isOn) });
    if (!isOn) return;
    const isAtEnd = () => this.#turn === this.#pictures.length - 1;
    this.#step(isAtEnd() ? 0 : this.#turn + 1);
    this.#playing = setInterval(
      () => (isAtEnd() ? this.#play(false) : this.#step(this.#turn + 1)),
      PLAY_EVERY_MS,
    );
  }

  /** @param {number} wanted */
  #draw(wanted) {
    const [replay, last] = [this.replay, this.#pictures.length - 1];
    if (!replay) return;
    const turn = (this.#turn = Math.max(0, Math.min(wanted, last)));
    const picture = this.#pictures[turn];
    drawBoard(byId("board"), picture, replay.size, true);
    SIDES.forEach((name, side) => drawPlayer(byId(name), replay, picture, side));
    this.#slider.value = String(turn);
    setText(
      byId("move"),
      turn === 0 ? "Start" : picture.move + (turn <= replay.book ? " (opening)" : ""),
    );
    setText(
      fill(byId("link"), { href: changed({ game: replay.id, turn: String(turn) }) }),
      `Turn ${turn} of ${last}`,
    );
    patchChildren(byId("charts"), chartsOf(this.#pictures, turn));
    const moves = this.#pictures.map(({ move }, value) =>
      html(
        "button",
        { value, ...(value === turn && { "aria-current": "step" }) },
        `${value}. ${move}`,
      ),
    );
    patchChildren(byId("moves"), moves.slice(1));
  }
}

/**
 * Whether a key press should control the board. The arrow keys do, unless the focused element uses
 * them itself. Home, End and Space normally scroll the page, so they control the board only while
 * the focus is in the viewer.
 * @param {KeyboardEvent} event
 */
function isForTheBoard({ target, key, altKey, ctrlKey, metaKey, shiftKey }) {
  if (!(target instanceof Element) || altKey || ctrlKey || metaKey || shiftKey) return false;
  if (key.startsWith("Arrow")) return !target.matches("input, select, pre, .scroll");
  return Boolean(target.closest("#viewer")) && !(key === " " && target.matches("button, summary"));
}
