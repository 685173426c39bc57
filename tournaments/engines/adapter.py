"""Lets agon play a student's `player.py`, which has only a function `choose(board, mine)`.

`board[row][column]` is "Q" (White), "q" (Black), "*" (an arrow) or ".", and row 0 is at the top.
The function returns three (row, column) pairs: the amazon, where it goes, and where it shoots.
"""

import importlib
import json
import sys

# What the student prints must not be taken for a move.
answers, sys.stdout = sys.stdout, sys.stderr
player = importlib.import_module("player")

for line in sys.stdin:
    turn = json.loads(line)
    board = [list(rank) for rank in turn["board"]]
    squares = player.choose(board, "Q" if turn["side"] == "white" else "q")
    names = [f"{chr(ord('a') + column)}{len(board) - row}" for row, column in squares]
    print("{}-{}/{}".format(*names), file=answers, flush=True)
