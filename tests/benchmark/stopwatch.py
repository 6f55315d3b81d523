"""Times one `Work` of sides.py, which it reads as JSON, and prints the milliseconds and the value."""

import gc
import json
import sys
import time

work = json.load(sys.stdin)
names = {"data": work["data"]}
exec(work["pairs"], names)
exec(work["warm_up"], names)
timed = compile(work["timed"], "<work>", "eval")
clock = time.process_time
if sys.platform == "emscripten":
    # Pyodide has only a wall clock, and V8's own threads stay busy for a moment after the start. That can triple a
    # short timing.
    clock = time.perf_counter
    time.sleep(1)
gc.collect()
start = clock()
value = eval(timed, names)
print(json.dumps([1000 * (clock() - start), value], default=lambda _: None))
