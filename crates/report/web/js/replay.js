// Unpacks a replay from `page/replay.rs` into a picture of each position. The scripts do not know
// the rules of the games.

/**
 * @typedef {number | {mate: number}} Evaluation
 * @typedef {[string, number[], number | null, number | null, Evaluation | null]} PackedTurn
 *
 * @typedef {object} Replay
 * @property {string} id
 * @property {string[]} names
 * @property {number} size
 * @property {number} first
 * @property {number} book
 * @property {[string, number, number[] | null, PackedTurn | null][]} frames
 * @property {string} [result] Only a finished game has this and `ending`.
 * @property {string} [ending]
 * @property {boolean} [resultOnly] Whether no move was recorded.
 * @property {(number | null)[]} [clocks] Only a running game has this and `thinking`.
 * @property {number} [thinking]
 * @property {string} [stopped] Why a game that has no result is not running.
 *
 * @typedef {object} Picture A position, and the turn that led to it.
 * @property {string[]} cells
 * @property {number} toMove
 * @property {number[] | null} count
 * @property {string} move
 * @property {number[]} slides
 * @property {number | null} shot
 * @property {number | null} micros
 * @property {Evaluation | null} evaluation
 */

export const SIDES = ["white", "black"];

/** @type {(replay: Replay) => Picture[]} */
export const picturesOf = (replay) => {
  /** @type {string[]} */
  const cells = [];
  return replay.frames.map(([changes, toMove, count, turn]) => {
    let cell = 0;
    for (const [, same, symbol] of changes.matchAll(/(\d*)(\D)/g)) {
      cell += Number(same);
      cells[cell++] = symbol;
    }
    const [move, slides, shot, micros, evaluation] = turn ?? ["", [], null, null, null];
    return { cells: [...cells], toMove, count, move, slides, shot, micros, evaluation };
  });
};

/** @type {(replay: Replay, why: string) => Replay} */
export const stopped = (replay, why) => ({ ...replay, clocks: undefined, stopped: why });

/** @param {Replay} replay */
export const outcomeOf = ({ result, ending, stopped }) =>
  result ? `${result} · ${ending}` : (stopped ?? "Being played");
