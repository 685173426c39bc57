"""Lets agon play a student's Python file, which has only a function `choose(board, mine)`.

`board[row][column]` is "Q" (White), "q" (Black), "*" (an arrow) or ".", and row 0 is at the top.
The function returns three (row, column) pairs: the amazon, where it goes, and where it shoots.
"""

import importlib
import json
import sys
from pathlib import Path

# What the student prints must not be taken for a move.
answers, sys.stdout = sys.stdout, sys.stderr
# The student's file is `player.py`, or else the only other one.
others = [file.stem for file in Path().glob("*.py") if file.name != Path(__file__).name]
player = importlib.import_module(others[0] if len(others) == 1 else "player")

for line in sys.stdin:
    turn = json.loads(line)
    board = [list(rank) for rank in turn["board"]]
    squares = player.choose(board, "Q" if turn["side"] == "white" else "q")
    names = [f"{chr(ord('a') + column)}{len(board) - row}" for row, column in squares]
    print("{}-{}/{}".format(*names), file=answers, flush=True)
