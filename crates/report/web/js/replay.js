// Unpacks the pictures that `page/replay.rs` makes of a game. Nothing here knows a rule.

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
 * @property {string} [result] Of a finished game, as is `ending`.
 * @property {string} [ending]
 * @property {(number | null)[]} [clocks] Of a running game, as is `thinking`.
 * @property {number} [thinking]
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
