"""The view's shaded tables: tiers against kinds of fight, and members against tiers. A cell opens its fights."""

from collections.abc import Iterator, Sequence
from math import log

from armorlab.campaign.findings import DIRECTIONS, MOST_LISTED, Findings, most_changed, most_changed_for, paces_in
from armorlab.campaign.overview import FightUnderRule, Measure, Shift
from armorlab.campaign.paces import PaceInOdds
from armorlab.catalog.campaigns import NUMBER_OF_FOES
from armorlab.support.text import capitalized, listed
from armorlab.ui.campaign import actions
from armorlab.ui.campaign.shown import CampaignState, ChosenCell
from armorlab.ui.charts import ABOVE_ZERO, BELOW_ZERO
from armorlab.ui.findings import words
from armorlab.ui.widgets.basic import button, hint, notice, swatch, table
from armorlab.ui.widgets.html import Content, Html, join, tag
from armorlab.ui.widgets.wording import damage, percent

FULL_COLOR = 2.5
"""The factor at which a cell's color is at its strongest."""
MOST_OF_A_SMALL_CAMPAIGN = 40
_KINDS = {"horde": "weak foes", "group": "lesser foes", "equal": "of its level", "boss": "at CR +3"}


def shade(shift: Shift, more_is_better: bool = False) -> str | None:
    """Color a change, unless other foes could as well have turned it the other way."""
    if not (direction := shift.direction(0.005)):
        return None
    strength = 1 if shift.change is None else min(1, abs(log(max(1 + shift.change, 0.001))) / log(FULL_COLOR))
    return f"--shade:{ABOVE_ZERO if (direction > 0) == more_is_better else BELOW_ZERO};--strength:{0.6 * strength:.0%}"


def shaded(shift: Shift) -> Html:
    return tag("span", words.change(shift.change), class_="shaded", style=shade(shift))


def key(better: str, worse: str) -> Html:
    return hint(
        tag("span", swatch(ABOVE_ZERO), f" {better} ", swatch(BELOW_ZERO), f" {worse}. ", class_="key"),
        "A cell is plain where other foes could turn it the other way. Choose one to see its fights.",
    )


def amount(figure: float, measure: Measure) -> str:
    return f"{figure:.1f}" if measure == "rounds" else percent(figure)


def _cell(shown: CampaignState, cell: ChosenCell, shift: Shift | None, about: str) -> Html:
    if shift is None:
        return tag("td", "–", class_="muted")
    if shown.chosen is shown.baseline:
        return tag("td", tag("span", amount(shift.now, shown.measure), class_="shaded"))
    text = words.change(shift.change)
    # A large change in a small toll matters little, so a cell of fights has the figures too.
    was, now = (amount(figure, shown.measure).removesuffix("%") for figure in (shift.usual, shift.now))
    figures = cell.seat is None and f"{was}→{now}"
    opener = button(
        (text, figures and (" ", tag("small", figures))),
        actions.ToggleCell(*cell),
        kind="shaded",
        id=cell.id,
        style=shade(shift, cell.direction == "deals"),
        aria_label=f"{about}: {text} {figures or ''}".strip(),
        aria_expanded=str(cell == shown.cell).lower(),
    )
    return tag("td", opener)


def _grid(identifier: str, caption: str, head: Content, *bodies: Content) -> Html:
    whole = tag("table", tag("caption", caption, class_="visually-hidden"), tag("thead", tag("tr", head)), bodies)
    return tag("div", whole, class_="table heat", id=identifier, tabindex=0, role="group", aria_label=caption)


def _tiers(found: Findings) -> dict[int | None, str]:
    spans: dict[int | None, str] = {n: capitalized(words.tier_span(found.overview, n)) for n in found.overview.tiers}
    return spans | {None: "All levels"} if len(spans) > 1 else spans


def _in_two_lines(span: str) -> Html:
    first, _, rest = span.partition(" ")
    return join(first, " ", tag("span", rest, class_="second-line"))


def fights_table(shown: CampaignState, found: Findings) -> Html:
    measure, kinds = shown.measure, (*found.overview.kinds, None)
    head = (
        tag(
            "th",
            capitalized(kind or "all"),
            kind and tag("small", f"{NUMBER_OF_FOES[kind]} {_KINDS[kind]}"),
            scope="col",
        )
        for kind in kinds
    )
    rows = (
        tag(
            "tr",
            tag("th", _in_two_lines(span), scope="row"),
            (
                _cell(
                    shown,
                    ChosenCell(tier, kind),
                    found.overview.cells.get((measure, tier, kind)),
                    f"{span}, {kind or 'all'}",
                )
                for kind in kinds
            ),
        )
        for tier, span in _tiers(found).items()
    )
    caption = f"{words.MEASURES[measure]} by tier and kind of fight"
    return _grid("campaign-table", caption, (tag("td"), head), tag("tbody", rows))


def members_table(shown: CampaignState, found: Findings) -> Html:
    tiers = _tiers(found)

    def rows(seat: int, title: str) -> Iterator[Html]:
        for way in DIRECTIONS:
            cells = (
                _cell(
                    shown,
                    ChosenCell(tier, None, seat, way),
                    found.paces.get((seat, way, tier)),
                    f"{title} {way}, {span}",
                )
                for tier, span in tiers.items()
            )
            name = way == "deals" and tag("th", title, scope="rowgroup", rowspan=2)
            yield tag("tr", name, tag("th", way, scope="row"), cells)

    head = (tag("td", colspan=2), (tag("th", _in_two_lines(span), scope="col") for span in tiers.values()))
    bodies = (tag("tbody", rows(seat, title)) for seat, title in enumerate(shown.setup.titles))
    return _grid("campaign-members", "Change in the damage that each member deals and takes", head, bodies)


def _matchups(shown: CampaignState, fight: FightUnderRule) -> Html:
    def opener(seat: int, way: str, now: float, usual: float) -> Html:
        action = actions.OpenMatchup(fight.level, fight.kind, fight.place, seat, way)
        return button(f"{damage(usual)} → {damage(now)}", action, kind="quiet", title="Open in Odds")

    rows = (
        [shown.setup.titles[seat], *(opener(seat, way, *paces_in(fight, seat, way)) for way in DIRECTIONS)]
        for seat in fight.seats
    )
    return table(f"Each member against {fight.name} at level {fight.level}", ("Member", "Deals", "Takes"), rows)


def _fight(shown: CampaignState, cell: ChosenCell, fight: FightUnderRule, is_first: bool) -> Html:
    if cell.seat is not None and cell.direction:
        shift = Shift(*paces_in(fight, cell.seat, cell.direction))
        was, now = damage(shift.usual), damage(shift.now)
    else:
        shift = Shift(getattr(fight.now, shown.measure), getattr(fight.usual, shown.measure))
        was, now = amount(shift.usual, shown.measure), amount(shift.now, shown.measure)
    summary = tag(
        "summary",
        tag("span", words.foe_name(fight), " ", tag("small", f"level {fight.level}")),
        tag("span", f"{was} → {now}"),
        tag("span", words.change(shift.change), class_="shaded", style=shade(shift, cell.direction == "deals")),
    )
    identifier = f"{cell.id}-{fight.level}-{fight.kind}-{fight.place}"
    return tag("details", summary, _matchups(shown, fight), id=identifier, open=is_first)


def _ranked(shown: CampaignState, found: Findings, cell: ChosenCell) -> tuple[Sequence[FightUnderRule], bool]:
    """Give the cell's fights that change most, and whether those are all of them."""
    inside = [fight for fight in found.listed if fight.is_in(cell.tier, cell.kind)]
    has_all = len(found.listed) == found.overview.fights
    most = MOST_OF_A_SMALL_CAMPAIGN if has_all else MOST_LISTED
    if cell.seat is not None and cell.direction:
        return most_changed_for(inside, cell.seat, cell.direction, most), has_all and len(inside) <= most
    return most_changed(inside, shown.measure, most), has_all and len(inside) <= most


def opened_cell(shown: CampaignState, found: Findings, of_members: bool) -> Content:
    cell = shown.cell
    if not cell or (cell.seat is not None) != of_members or shown.chosen is shown.baseline:
        return None
    fights, are_all = _ranked(shown, found, cell)
    if not fights:
        return None
    what = words.MEASURES[shown.measure] + (f", {cell.kind}" if cell.kind else "")
    if cell.seat is not None:
        what = f"What {words.member(shown.setup, cell.seat)} {cell.direction}"
    title = what if cell.tier is None else f"{what} at {words.tier_span(found.overview, cell.tier)}"
    close = button("Close", actions.CloseCell(), kind="quiet", id="close-matchups")
    return tag(
        "section",
        tag("div", tag("h3", title, id="matchups-title", tabindex=-1), close, class_="card-head"),
        hint(
            "" if are_all else "These fights change most. ",
            f"Each figure goes from {shown.baseline.short_name} to {shown.chosen.short_name}. ",
            "A member's figures are its damage a round; choose one to open it in Odds.",
        ),
        join(_fight(shown, cell, fight, not place) for place, fight in enumerate(fights)),
        id="matchups",
    )


def why_odds_differs(paces: tuple[float, float], in_odds: Sequence[PaceInOdds], shown: CampaignState) -> Content:
    """The headline of Odds has one round of one routine, so say why a campaign's pace is another, where it is."""
    clicked = list(map(damage, paces))
    if clicked == [damage(one.headline) for one in in_odds]:
        return None
    now, usual = (list(dict.fromkeys(one.beyond_routine)) for one in in_odds)
    baseline, counts = shown.baseline.short_name, f"also counts {listed(now)}" if now else ""
    if set(now) != set(usual):
        counts = f"{counts or 'counts no other action'}; under {baseline} it counts {listed(usual or ['none'])}"
    causes = {
        f"The pace {counts}.": counts,
        "An area counts for every creature that it catches.": any(one.catches_several for one in in_odds),
        "The pace is the mean of three rounds, in which the defenses change.": any(one.wears_down for one in in_odds),
        "The party shares a foe's pools and blocks.": clicked != [damage(one.unshared) for one in in_odds],
    }
    return notice(
        f"In the campaign this pace is {clicked[0]}, and {clicked[1]} under {baseline}. ",
        "The headline below has only one round of plain attacks on one defender. ",
        " ".join(cause for cause, applies in causes.items() if applies),
    )
