//! The weights of the evaluation, by feature and stage. `examples/fit.rs` writes this file.

#[rustfmt::skip]
pub(super) const WEIGHTS: [[i16; 6]; 32] = [
    [  -9,   24,   44,   95,  192,  225], // the turn
    [ 100,   93,   89,   81,   55,   19], // squares that the other cannot get to
    [  -9,  -16,  -19,  -16,  -51,  -62], // dead ends that the other cannot get to
    [  88,   62,   46,   27,   14,    3], // shared: first by queen moves
    [ -11,   15,    7,    0,   -5,    4], // shared: first by two queen moves
    [  -6,    6,    8,    5,    0,    2], // shared: tied by queen moves
    [ -22,   -5,   -8,   -8,   -3,   -4], // shared: tied at one queen move
    [   5,   -3,   -7,    9,    9,   -5], // shared: one queen move away
    [   7,   -3,    3,    0,   12,   17], // shared: within two queen moves
    [  -4,  -13,  -21,   -5,  -12,  -27], // shared: dead ends, first by queen moves
    [  11,    8,    6,    9,    9,    4], // shared: first by king moves
    [ -10,   11,   19,   19,   10,    3], // shared: first by two king moves
    [  -4,   -4,    0,   -1,   -3,   -2], // shared: tied by king moves
    [  17,    1,   -5,  -11,   -4,    7], // shared: one king move away
    [  -2,    0,   -1,    2,    1,   -4], // shared: lead in king moves, summed
    [  17,    2,   12,   11,    0,   -1], // shared: first by both kinds of move
    [   6,   13,   26,   13,    1,   -1], // shared: tied by queen moves, first by king moves
    [ -17,    3,   -1,   -6,    0,    9], // an odd number of shared squares
    [ 292,  307,  338,  387,  467,  462], // amazons in play
    [ -54,  -54,  -44,  -28,   -8,    0], // their moves
    [  35,   37,   35,   22,   -2,    2], // their moves to squares that are theirs first
    [ -30,  -27,  -16,   -5,   -6,  -24], // moves short of 3
    [ -15,  -14,  -20,  -21,  -26,  -21], // moves short of 6
    [ -21,  -26,  -25,  -22,   -8,   -5], // moves short of 12
    [  30,  -11,  -19,  -18,  -16,  -25], // free neighbours short of 2
    [  19,    1,   -3,  -12,   -5,   -8], // free neighbours short of 3
    [   5,   14,   11,   -1,  -18,  -10], // free neighbours short of 5
    [  48,   52,   43,   33,   21,   -8], // moves to squares that are theirs first, short of 2
    [  -1,   19,   25,   24,   -1,   -2], // moves to squares that are theirs first, short of 6
    [   0,   -3,  -15,  -15,  -25,  -16], // moves to shared squares, short of 4
    [ -16,   -4,   -4,   -8,   -6,    1], // moves to squares that no other amazon of theirs has
    [ -15,  -13,  -26,  -12,  -44,  -51], // amazons that cannot move
];
