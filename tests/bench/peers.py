"""icepool's side of peers.js. Usage: peers.py ROUNDS EXPRESSION..."""

import gc
import importlib
import sys
import time

# Dice that nothing measured uses: Python warms up, and no answer is cached.
WARM_UP = "[(2 @ d(5) + d(7) * n, d(5).highest(3, 2), highest(d(5), d(7))) for n in range(9)]"


def microseconds(expression: str) -> float:
    """Time one expression in a freshly imported icepool, whose caches are therefore empty."""
    for name in [name for name in sys.modules if name.startswith("icepool")]:
        del sys.modules[name]
    names = dict(vars(importlib.import_module("icepool")))
    program = compile(expression, "expression", "eval")
    gc.collect()
    eval(WARM_UP, names)
    start = time.perf_counter()
    eval(program, names).denominator()
    return (time.perf_counter() - start) * 1e6


rounds, *expressions = sys.argv[1:]
for expression in expressions:
    print(*(microseconds(expression) for _ in range(int(rounds))))
