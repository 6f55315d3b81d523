"""One long fight: against icepool, under a house rule, and at ten times the size."""

from tests.benchmark.rows import Row
from tests.benchmark.sides import Work, in_cpython, in_pyodide, side_by_side


def warmed(function, arguments=""):
    return Work(f"{function}({arguments})", warm_up=f"for other in OTHER_FIGHTS: {function}(**other)")


def peak_kilobytes(work):
    return in_cpython(Work(f"peak_kilobytes(lambda: {work.timed})", warm_up=work.warm_up))[1]


def run():
    ours, peer, larger = warmed("our_long_fight"), warmed("icepool_long_fight"), warmed("our_long_fight", "scale=10")
    for name, runtime, turns in (("CPython", in_cpython, 7), ("Pyodide", in_pyodide, 7)):
        times = side_by_side(ours, peer, run=runtime, turns=turns, must_agree=True)
        yield Row(f"The long fight in {name}, against icepool", "ms", *times, goal=1 / 80)
    times = side_by_side(warmed("long_fight_under_a_house_rule"), ours, turns=9)
    yield Row("The long fight under a house rule with two steps, against without", "ms", *times, goal=1.5)
    yield Row("Ten times the hit points and dice: time", "ms", *side_by_side(larger, ours), goal=100)
    yield Row("Ten times the hit points and dice: peak memory", "kB", *map(peak_kilobytes, (larger, ours)), goal=15)
