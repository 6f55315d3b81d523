"""A few sentences on what stands out. Each comes from the numbers, never from a variant's name."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress

from armorlab.compare import edits
from armorlab.compare.heat_map import HeatMap
from armorlab.compare.measures import SAME, relative_change, round_damage
from armorlab.compare.rows import Row
from armorlab.odds import AttackOdds
from armorlab.odds.work import TooMuchWorkError, Work
from armorlab.text import listed
from armorlab.variants import VARIANTS

MOST = 6
NOTABLE = 0.05


def findings(rows: list[Row]) -> Work[list[str]]:
    """About one matchup under every variant, the baseline first."""
    if not rows[0].scenario.attacker.attacks:
        return ["The attacker has no attacks, so nobody can be hurt. Add one to compare the variants."]
    harmless = [row for row in rows if row.summary and row.summary.harmless]
    if len(harmless) == len(rows):
        return ["Nobody can be hurt: under every variant, these attacks do nothing to this defender."]
    hurting = [row for row in rows if row.result and row not in harmless]
    found = [f"{_under(harmless)}, the defender cannot be hurt at all."] if harmless else []
    found += _extremes(rows[0], hurting)
    found += yield from _idle_armor(hurting)
    return [*found, *_blunted_attacks(hurting), *_stuns(hurting)][:MOST]


def _under(rows: Iterable[Row]) -> str:
    names = list(dict.fromkeys(row.label for row in rows))
    return f"Under {'every variant' if len(names) == len(VARIANTS) else listed(names)}"


def _extremes(baseline: Row, rows: list[Row]) -> Iterator[str]:
    means = {row.label: row.result.round.mean for row in rows if row.result}
    if not means or baseline.result is None:
        return
    usual = baseline.result.round.mean
    if max(means.values()) - min(means.values()) <= NOTABLE * usual and len(means) == len(VARIANTS):
        yield f"The variant hardly matters here: each gives about {usual:.1f} damage in the first round."
        return
    for extreme, word in ((max(means.values()), "hardest"), (min(means.values()), "easiest")):
        names = [label for label, mean in means.items() if abs(mean - extreme) < SAME]
        share = relative_change(extreme, usual)
        versus = f", {abs(share):.0%} {'more' if share > 0 else 'less'} than under {baseline.label}" if share else ""
        if len(names) < len(means):
            verb = "is" if len(names) == 1 else "are"
            yield f"{listed(names)} {verb} {word} on the defender: {extreme:.1f} damage in the first round{versus}."


def _idle_armor(rows: list[Row]) -> Work[list[str]]:
    by_reason = defaultdict(list)
    for row in rows:
        if row.result is None or row.scenario.defender.armor is None or row.result.round.mean < SAME:
            continue
        with suppress(TooMuchWorkError):
            bare = yield from round_damage(edits.wearing(row.scenario, None))
            if bare.mean < row.result.round.mean + SAME:
                remarks = (figure.remark.partition(": ") for odds in row.result.attacks for figure in odds.figures)
                reason = next((f", because {why}" for fate, _, why in remarks if fate == "bypassed"), "")
                by_reason[reason].append(row)
    return [
        f"{_under(idle)}, the armor does nothing against this attacker{reason}. Taking it off would cost nothing."
        for reason, idle in by_reason.items()
    ]


def _blunted(odds: AttackOdds) -> str | None:
    absorbed, hit, critical = (odds.outcomes[outcome] for outcome in ("absorbed", "hit", "critical"))
    if absorbed < SAME or absorbed < hit + critical:
        return None
    if hit > SAME:
        return "does no damage on half of its hits or more"
    return "can only hurt on a critical hit" if critical > SAME else "cannot get any damage through"


def _blunted_attacks(rows: list[Row]) -> Iterator[str]:
    by_fate = defaultdict(list)
    for row in rows:
        for attack, odds in zip(row.scenario.attacker.attacks, row.result.attacks if row.result else (), strict=False):
            if fate := _blunted(odds):
                by_fate[attack.name.strip() or f"{attack.damage} attack", fate].append(row)
    return (f"{_under(found)}, the {name} {fate}." for (name, fate), found in by_fate.items())


def _stuns(rows: list[Row]) -> Iterator[str]:
    for row in rows:
        chance = max((odds.stun for odds in row.result.attacks), default=0) if row.result else 0
        if chance >= NOTABLE:
            yield f"{_under([row])}, one attack stuns the defender {chance:.0%} of the time."


def weapon_findings(cells: HeatMap) -> list[str]:
    armors = list(next(iter(cells.values())))
    if all(cell.mean < SAME for row in cells.values() for cell in row.values()):
        return ["Nobody can be hurt: none of these weapons gets through, whatever the armor."]
    totals = {armor: sum(row[armor].mean for row in cells.values()) for armor in armors}
    best = min(reversed(armors), key=totals.__getitem__)
    found = []
    if max(totals.values()) - totals[best] < SAME:
        found.append("The armor makes no difference: this attacker bypasses it, or values that you typed replace it.")
    strongest = max(row[best].mean for row in cells.values())
    if strongest > SAME:
        leaders = [weapon for weapon, row in cells.items() if row[best].mean > strongest - SAME]
        found.append(f"Against {best}, nothing beats the {_some(leaders, 'or')}: {strongest:.1f} damage an attack.")
    stopped = {
        "can only hurt on a critical hit": [weapon for weapon, row in cells.items() if row[best].only_criticals],
        "cannot hurt at all": [weapon for weapon, row in cells.items() if row[best].mean < SAME],
    }
    found += [
        f"Against {best}, {len(names)} of the {len(cells)} weapons {fate}: {_some(names, 'and')}."
        for fate, names in stopped.items()
        if names
    ]
    return found


def _some(names: list[str], last: str) -> str:
    return listed(names if len(names) <= 5 else [*names[:4], f"{len(names) - 4} more"], last)
