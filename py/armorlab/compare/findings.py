"""A few sentences on what stands out. Each comes from the numbers, never from a rule's name."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from armorlab.compare import armors
from armorlab.compare.heat_map import HeatMap
from armorlab.compare.measures import SAME, relative_change
from armorlab.compare.rows import Row
from armorlab.dice import spoken
from armorlab.odds import AttackOdds
from armorlab.odds.calculator import first_round
from armorlab.odds.result import Explained
from armorlab.odds.work import MAX_WORK, Budget, TooMuchWorkError, Work
from armorlab.support.text import listed

MOST_OF_A_KIND = 3
NOTABLE = 0.05
DEFENSE_NAMES = {
    "Own DR": "the defender's own DR",
    "Resists": "the defender's resistance to",
    "Immune to": "the defender's immunity to",
}
FATES = {
    "most": "does no damage on half of its hits or more",
    "all but criticals": "can only hurt on a critical hit",
    "all": "cannot get any damage through",
}


def findings(rows: list[Row]) -> Work[list[str]]:
    """Say what stands out in one matchup under several rules. The baseline's row comes first."""
    if not rows[0].scenario.attacker.attacks:
        return ["The attacker has no attacks, so nobody can be hurt. Add one to compare the rules."]
    harmless = [row for row in rows if row.summary and row.summary.harmless]
    if len(harmless) == len(rows):
        return ["Nobody can be hurt: under every variant, these attacks do nothing to this defender."]

    def under(some: Iterable[Row]) -> str:
        names = {row.scenario.variant: row.label for row in some}
        return f"Under {'every rule here' if len(names) == len(rows) > 1 else some_of(list(names.values()))}"

    hurting = [row for row in rows if row.summary and not row.summary.harmless]
    found = [f"{under(harmless)}, the defender cannot be hurt at all."] if harmless else []
    found += _extremes(rows, hurting)
    for clauses in (_wearing_out, _blunted_attacks, _bypassed):
        found += [f"{under(some)}, {clause}." for clause, some in _gathered(hurting, clauses)]
    if idle := (yield from _idle_armor(hurting)):
        found.append(f"{under(idle)}, the defender would take no more damage without its armor.")
    return found + [f"{under(some)}, {clause}." for clause, some in _gathered(hurting, _stuns)]


def _extremes(rows: list[Row], hurting: list[Row]) -> Iterator[str]:
    """Name the hardest and the easiest rule, by the whole fight, as a shield may last only one round."""
    summaries = [(row.label, summary) for row in hurting if (summary := row.summary)]
    lengths = [summary.least_rounds for _, summary in summaries]
    usual = rows[0].summary and rows[0].summary.rounds
    if usual and len(lengths) == len(rows) > 1 and max(lengths) - min(lengths) <= NOTABLE * usual:
        yield f"The rule hardly matters here: under each, the defender lasts about {usual:.1f} rounds."
        return
    for pick, word in ((min, "hardest"), (max, "easiest")):
        tied = [(label, summary) for label, summary in summaries if abs(summary.least_rounds - pick(lengths)) < SAME]
        if len(tied) < len(summaries):
            rounds = tied[0][1].rounds
            lasts = f"{rounds:.1f} rounds" if rounds else f"over {int(pick(lengths))} rounds"
            share = relative_change(rounds, usual)
            versus = (
                f", {abs(share):,.0%} {'more' if share > 0 else 'fewer'} than under {rows[0].label}" if share else ""
            )
            verb = "is" if len(tied) == 1 else "are"
            yield f"{some_of([label for label, _ in tied])} {verb} {word} on the defender: it lasts {lasts}{versus}."


def _wearing_out(row: Row) -> list[str]:
    if not row.result or not row.result.worn_out:
        return []
    return [f"the defenses wear out, and a round then does {row.result.worn_out.mean:,.1f} damage"]


def _bypassed(row: Row) -> list[str]:
    found = []
    for attack, odds in _attacks(row):
        for figure in odds.figures:
            fate, _, reason = figure.remark.partition(": ")
            if fate == "bypassed":
                who = "this attacker" if _all_meet(row, figure) else f"the {attack}"
                name = DEFENSE_NAMES.get(figure.label, figure.label)
                found.append(f"{who} bypasses {name} {figure.text} whole, because {reason}")
    return found


def _all_meet(row: Row, figure: Explained) -> bool:
    return all(figure in odds.figures for _, odds in _attacks(row))


def _attacks(row: Row) -> Iterator[tuple[str, AttackOdds]]:
    names = (attack.name.strip() or f"{spoken(attack.damage).dice} attack" for attack in row.scenario.attacker.attacks)
    return zip(names, row.result.attacks if row.result else (), strict=False)


def _idle_armor(rows: list[Row]) -> Work[list[Row]]:
    idle = []
    budget = Budget(MAX_WORK / 5)  # A remark is not worth a long wait.
    with suppress(TooMuchWorkError):
        for row in rows:
            if row.result and row.scenario.defender.armor and row.result.round.mean > SAME:
                bare = yield from budget.run(first_round(armors.wearing(row.scenario, armors.NO_ARMOR)))
                if bare.mean < row.result.round.mean + SAME:
                    idle.append(row)
    return idle


def _blunted_attacks(row: Row) -> list[str]:
    return [f"the {attack} {FATES[odds.stopped]}" for attack, odds in _attacks(row) if odds.stopped]


def _gathered(rows: list[Row], clauses: Callable[[Row], list[str]]) -> list[tuple[str, list[Row]]]:
    """Give each clause once, with all the rows of which it is true."""
    by_clause = defaultdict(list)
    for row in rows:
        for clause in clauses(row):
            by_clause[clause].append(row)
    return list(by_clause.items())[:MOST_OF_A_KIND]


def _stuns(row: Row) -> list[str]:
    chance = max((odds.stun for _, odds in _attacks(row)), default=0)
    return [f"one attack stuns the defender {chance:.0%} of the time"] if chance >= NOTABLE else []


def weapon_findings(heat: HeatMap) -> list[str]:
    cells, when = heat.cells, " in the first round" if heat.wears_out else ""
    if all(cell.mean < SAME for row in cells.values() for cell in row.values()):
        return [f"Nobody can be hurt{when}: none of these weapons gets through, whatever the armor."]
    totals = {armor: sum(row[armor].mean for row in cells.values()) for armor in heat.armors}
    best = min(reversed(heat.armors), key=totals.__getitem__)
    found = []
    if max(totals.values()) - totals[best] < SAME:
        found.append("The armor makes no difference: this attacker bypasses it, or values that you typed replace it.")
    elif max(totals.values()) - totals[best] < 2 * NOTABLE * totals[best]:
        found.append("The choice of armor hardly matters against this attacker. Side by side shows what it bypasses.")
    strongest = max(row[best].mean for row in cells.values())
    if strongest > SAME:
        leaders = some_of([weapon for weapon, row in cells.items() if row[best].mean > strongest - SAME], "or")
        each = when or (" a round" if heat.swaps else " an attack")
        found.append(f"Against {heat.label(best)}, nothing beats the {leaders}: {strongest:.1f} damage{each}.")
    stopped = {
        f"can only hurt on a critical hit{when}": [name for name, row in cells.items() if row[best].only_criticals],
        f"cannot hurt{when or ' at all'}": [name for name, row in cells.items() if row[best].mean < SAME],
    }
    found += [
        f"Against {heat.label(best)}, {len(names)} of the {len(cells)} weapons {fate}: {some_of(names)}."
        for fate, names in stopped.items()
        if names
    ]
    return found


def some_of(names: list[str], last: str = "and") -> str:
    return listed(names if len(names) <= 5 else [*names[:4], f"{len(names) - 4} more"], last)
