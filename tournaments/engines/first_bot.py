"""A first bot. Each line that it reads has the board and the legal moves, and it prints one."""

import json
import random
import sys

for line in sys.stdin:
    turn = json.loads(line)
    print(random.choice(turn["legal"]), flush=True)
