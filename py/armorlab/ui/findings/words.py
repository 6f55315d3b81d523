"""A campaign and its findings, in plain sentences. A sentence claims only what survives resampling the foes."""

from collections.abc import Mapping, Sequence
from math import hypot

from armorlab.campaign.findings import DIRECTIONS, Findings
from armorlab.campaign.measures import tier_of
from armorlab.campaign.overview import FightUnderRule, Measure, Overview, Shift
from armorlab.campaign.setup import CLASSIC, Setup
from armorlab.rules.variant import Variant
from armorlab.support.text import capitalized, counted, listed, quoted
from armorlab.ui.widgets.wording import percent, with_minus

SLIGHT = 0.05
"""A smaller change is told as none."""
NOTABLE = 0.15
"""The least change of a member's, or difference between two kinds of fight, that is worth a sentence."""
FELT = 0.03
"""A toll that moves by less than this share of the party's hit points is named only for want of another."""
MOST_NAMED = 3
MANY_LOST = 0.25
"""Where this share of the fights is lost under both rules, the headline says little, and the page says so."""
SCOPE = "All of it is damage between creatures that stand and fight."
CONVERTED = "Nonlethal damage drops a creature as soon as lethal does, so these figures cannot tell them apart."
TOLL = "A fight's toll is the share of the party's hit points that it costs, counted up to 100%."
DRIFT = "Drift is how far a typical matchup's damage moves, up or down: 0 is not at all, and 1 is to double or half."
ROUGH = "This is a rough answer, from a sample of the foes."
MEASURES = {"toll": "Toll", "rounds": "Fight length"}
_AGAINST = {"horde": "hordes", "group": "groups", "equal": "one equal foe", "boss": "bosses"}
_COMPARATIVES = {
    "toll": ("deadlier", "safer", "deadly"),
    "rounds": ("longer", "shorter", "long"),
    "damage": ("more", "less", "much"),
}


def change(share: float | None) -> str:
    """Write a change as a cell shows it. None is a rise from nothing."""
    if share is None:
        return "from 0"
    if share >= 0.995:
        return f"×{share + 1:,.{1 if share < 9 else 0}f}"
    if -1 < share < -0.99:
        return "−99%"
    return with_minus(f"{share:+.0%}") if abs(share) >= 0.005 else "0%"


def _compared(share: float, more: str, less: str, times: str) -> str:
    if share >= 1:
        factor = f"{share + 1:,.1f}".removesuffix(".0")
        return f"twice as {times}" if factor == "2" else f"{factor} times as {times}"
    return f"{min(abs(share), 0.99):.0%} {more if share > 0 else less}"


def span(first: int, last: int) -> str:
    return f"level {first}" if first == last else f"levels {first} {'and' if last == first + 1 else 'to'} {last}"


def party(setup: Setup) -> str:
    if setup.party == CLASSIC:
        return "the classic four"
    return listed(setup.titles) if len(setup.party) <= 4 else f"a party of {len(setup.party)}"


def foes(setup: Setup) -> str:
    if setup.foes:
        return setup.foes[0].title if len(setup.foes) == 1 else counted(len(setup.foes), "chosen foe")
    return (
        f"the bestiary's {quoted(setup.filter.strip())}" if setup.filter.strip() else "the bestiary foes that suit them"
    )


def described(setup: Setup, levels: Sequence[int] = ()) -> str:
    """Say who meets whom. `levels` are those that have foes, where that is known."""
    levels = levels or setup.levels
    return f"{capitalized(party(setup))} at {span(levels[0], levels[-1])}, against {foes(setup)}"


def title(setup: Setup) -> str:
    return setup.name.strip() or described(setup)


def member(setup: Setup, seat: int) -> str:
    """Name a member within a sentence."""
    name = setup.titles[seat]
    return f"the {name.lower()}" if setup.party[seat].build and not setup.party[seat].name.strip() else name


def tier_span(overview: Overview, tier: int) -> str:
    levels = [level for level in overview.levels if tier_of(level) == tier]
    return span(levels[0], levels[-1])


def some(names: Sequence[str], most: int = 6) -> str:
    return listed(names if len(names) <= most + 1 else [*names[:most], f"{len(names) - most:,} more"])


def foe_name(fight: FightUnderRule) -> str:
    return fight.name if fight.number == 1 else f"{fight.name} ×{fight.number}"


def how(shift: Shift, measure: str) -> str:
    """Word a change in `toll`, `rounds` or `damage`, such as "40% deadlier" or "about as long (+2%)"."""
    more, less, much = _COMPARATIVES[measure]
    if (share := shift.change) is None:
        return more
    if abs(share) >= SLIGHT and shift.direction():
        return _compared(share, more, less, much)
    if abs(share) >= NOTABLE:
        return f"perhaps {_compared(share, more, less, much)}"
    return f"about as {much} ({change(share)})" if abs(share) >= 0.005 else f"as {much} as before"


def fights(overview: Overview) -> str:
    return f"fights are {how(overview.overall('toll'), 'toll')} and {how(overview.overall('rounds'), 'rounds')}"


def headline(overview: Overview, rule: Variant) -> str:
    return f"Under {rule.short_name}, {fights(overview)}."


def _contrast(tolls: Mapping[str, Shift], overall: Shift) -> tuple[bool, str]:
    """Name the surely safest and the surely deadliest, where they stand out from the whole. The flag marks a swap."""
    usual = overall.change or 0
    bounds = {place: (one.change or 0, hypot(one.error, overall.error)) for place, one in tolls.items()}
    safest = min(bounds, key=lambda place: sum(bounds[place]))
    deadliest = max(bounds, key=lambda place: bounds[place][0] - bounds[place][1])
    named = [
        place
        for place, sign in ((safest, -1), (deadliest, 1))
        if sign * (bounds[place][0] - usual) - bounds[place][1] >= NOTABLE and tolls[place].direction(SLIGHT)
    ]
    is_swap = tolls[safest].direction(SLIGHT) < 0 < tolls[deadliest].direction(SLIGHT)
    told = [f"{how(tolls[place], 'toll')} {place}" for place in ((safest, deadliest) if is_swap else named)]
    return is_swap, ", but ".join(told)


def contrasts(overview: Overview) -> str:
    """Say what the headline hides, from the table's cells."""
    places = {}
    for tier in overview.tiers:
        at = f"at {tier_span(overview, tier)}" if len(overview.tiers) > 1 else ""
        for kind in (*overview.kinds,) or (None,):
            if cell := overview.cells.get(("toll", tier, kind)):
                places[f"against {_AGAINST[kind]} {at}".strip() if kind else at] = cell
    felt = {place: cell for place, cell in places.items() if abs(cell.now - cell.usual) >= FELT}
    found = [_contrast(cells, overview.overall("toll")) for cells in (felt, places) if len(cells) > 1]
    is_swap, told = max(found, key=lambda one: one[0], default=(False, ""))
    return told and f"{'That hides a swap' if is_swap else 'It falls unevenly'}: they are {told}."


def turned_deadly(overview: Overview) -> str:
    """Name the fights whose toll the rule takes past 100%."""
    turned, back = overview.turned_deadly, overview.turned_safe
    if not turned:
        return f"It brings {counted(back, 'fight')} back under the party's hit points, and takes none past." * bool(
            back
        )
    firsts = {fight.name: fight for fight in reversed(turned)}
    names = [f"{foe_name(one)} at level {one.level}" for one in turned if firsts[one.name] is one][:MOST_NAMED]
    which = f": {listed(names)}" if len(names) == len(turned) else f", such as {listed(names)}"
    return (
        f"It takes {len(turned):,} of {counted(overview.fights, 'fight')} past 100% of the party's hit points{which}."
        + f" It brings {back:,} back under." * bool(back)
    )


def lost_anyway(overview: Overview) -> str:
    if overview.lost_anyway < MANY_LOST * max(1, overview.fights):
        return ""
    lost, fights = overview.lost_anyway, overview.fights
    which = f"{lost:,} of {fights:,} fights cost" if fights > 1 else "This fight costs"
    return (
        f"{which} more than all of the party's hit points under both rules, and so show{'s' * (fights == 1)} no "
        "change in danger. Weaker foes would tell more."
    )


def members(found: Findings, setup: Setup) -> str:
    """Name the members' greatest sure changes."""
    sure = [(key[:2], shift) for key, shift in found.paces.items() if key[2] is None and shift.direction(SLIGHT)]
    notable = [(way, shift) for way, shift in sure if shift.change is None or abs(shift.change) >= NOTABLE]
    named = dict(sorted(notable, key=lambda one: min(one[1][:2]) / max(one[1][:2]))[: MOST_NAMED + 1])
    told = []
    for seat in dict.fromkeys(seat for seat, _ in named):
        own = [f"{way} {how(named[seat, way], 'damage')}" for way in DIRECTIONS if (seat, way) in named]
        told.append(f"{capitalized(member(setup, seat))} {listed(own)}.")
    return " ".join([*told, *_despite(found)]) or (
        f"Over the whole campaign, nobody is sure to gain or lose as much as {NOTABLE:.0%}."
    )


def _despite(found: Findings) -> list[str]:
    """A toll is what members take a round times the rounds, so it may go against what they take."""
    overall, rounds = found.overview.overall("toll"), found.typical_rounds
    toll = overall.direction() * (abs(overall.change or 0) >= SLIGHT)
    taken = [shift for (_, way, tier), shift in found.paces.items() if (way, tier) == ("takes", None)]
    takes = sum(shift.direction() for shift in taken)
    if toll * takes >= 0 or toll * (round(rounds.now, 1) - round(rounds.usual, 1)) <= 0:
        notable = sum(shift.direction(SLIGHT) for shift in taken if abs(shift.change or 0) >= NOTABLE)
        if not notable or notable * (overall.change or 0) > 0:
            return []
        return [
            f"Yet fights are {how(overall, 'toll')}: a toll also counts how many foes there are and how long they "
            "last, and stops at 100%."
        ]
    takes_in_words, costs = ("more", "less") if toll < 0 else ("less", "more")
    told = [
        f"Members take {takes_in_words} in a round, but the median fight lasts {rounds.now:.1f} rounds, "
        f"not {rounds.usual:.1f}, and so costs {costs}."
    ]
    if toll < 0 and (found.overview.overall("rounds").change or 0) >= SLIGHT:
        told.append("The longest fights raise the mean length.")
    return told


def left_out(found: Findings) -> str:
    if not (names := sorted({name for name, _ in found.left_out})):
        return ""
    return f"These figures leave out {some(names)}, whose fights cannot be computed, and so may mislead."


def uncomputed(found: Findings, rule: Variant) -> str:
    name, reason = found.left_out[0]
    return f"Nothing could be computed under {rule.short_name}. {name}: {reason.removesuffix('.')}."


def brief(found: Findings) -> str:
    """Give the verdict in a sentence or two that do not name the rule, for a list of rules."""
    if not found.overview.fights:
        return "Nothing could be computed."
    return f"{capitalized(fights(found.overview))}. {contrasts(found.overview)}".strip()


def without_figures(overview: Overview) -> str:
    """Give what is sure of the whole, and of each kind of fight that goes the other way."""

    def told(shift: Shift, measure: Measure) -> str:
        more, less, much = _COMPARATIVES[measure]
        share, is_sure = shift.change or 0, bool(shift.direction())
        if abs(share) < (SLIGHT if is_sure else NOTABLE):
            return f"about as {much}"
        degree = "much " if shift.direction(0.4) else "a little " if abs(share) < NOTABLE else ""
        return (degree if is_sure else "perhaps ") + (more if share > 0 else less)

    if not overview.fights:
        return "Nothing could be computed."
    toll, text = overview.overall("toll"), ""
    for kind in overview.kinds:
        cell = overview.cells["toll", None, kind]
        if (direction := cell.direction(2 * SLIGHT)) and direction != toll.direction():
            text += f" Against {_AGAINST[kind]} they are {told(cell, 'toll')}."
    return f"Fights are {told(toll, 'toll')} and {told(overview.overall('rounds'), 'rounds')}.{text}"


def verdict(found: Findings, rule: Variant, setup: Setup) -> str:
    """Give the whole verdict as a paragraph."""
    if not (overview := found.overview).fights:
        return uncomputed(found, rule)
    told = [headline(overview, rule), contrasts(overview), lost_anyway(overview), members(found, setup)]
    told.append(ROUGH if found.is_rough else turned_deadly(overview))
    return " ".join(filter(None, (*told, left_out(found), CONVERTED * rule.converts)))


def usual_fight(overview: Overview) -> str:
    rounds, toll = overview.overall("rounds").now, overview.overall("toll").now
    return f"a fight lasts {rounds:.1f} rounds and costs the party {percent(toll)} of its hit points, on average"


def ranking(others: Sequence[Findings], rules: Mapping[str, Variant]) -> str:
    ranked = [rules[one.rule].short_name for one in sorted(others, key=lambda one: one.drift) if one.overview.fights]
    return f"{ranked[0]} changes this campaign least, and {ranked[-1]} most." if len(ranked) > 1 else ""


def grid(overview: Overview, measure: Measure = "toll") -> tuple[list[str], list[list[str]]]:
    """Give the columns and rows of the table of tiers against kinds, for a post or a terminal."""
    kinds, tiers = (*overview.kinds, None), (*overview.tiers, None) if len(overview.tiers) > 1 else overview.tiers
    rows = [
        [
            "All levels" if tier is None else capitalized(tier_span(overview, tier)),
            *(change(cell.change) if (cell := overview.cells.get((measure, tier, kind))) else "–" for kind in kinds),
        ]
        for tier in tiers
    ]
    return [MEASURES[measure], *(capitalized(kind or "all") for kind in kinds)], rows
