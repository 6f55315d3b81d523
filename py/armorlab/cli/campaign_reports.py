"""A campaign's results as the command line prints them."""

from armorlab.campaign import measures
from armorlab.campaign.assessment import Assessment, assumed_values, left_out
from armorlab.campaign.goals import YARDSTICKS, aim_text
from armorlab.campaign.measures import Compared
from armorlab.campaign.models import Campaign
from armorlab.campaign.overview import Overview, fights_of, overview_of
from armorlab.campaign.paces import StagePaces, campaign_paces, made_ready
from armorlab.campaign.tuning import Tuning
from armorlab.rules.variant import Variant
from armorlab.support.generators import finish
from armorlab.support.spreadsheet import Sheet
from armorlab.ui.findings import words


def assessment_sheet(result: Assessment) -> Sheet:
    sheet: Sheet = [
        ["level", "variant", "side", "name", "deals", "takes", "rounds", "toll", "cr_shift", "drift", "number"]
    ]
    for stage in result.stages:
        for variant, found in stage.variants.items():
            rows: Sheet = [["all", "", None, None, found.rounds, found.toll, None, result.drift[variant]]]
            rows += [["party", m.name, m.deals, m.takes, None, None, None, None] for m in found.members]
            rows += [["foe", f.name, None, None, f.rounds, f.toll, f.cr_shift, None] for f in found.foes]
            rows += [["left out", out.name, *[None] * 6] for out in found.left_out]
            sheet += [[stage.level, variant, *row, stage.number] for row in rows]
    return sheet


def assessment_text(campaign: Campaign) -> str:
    """Lead with each rule's headline, as the page words it, and sort the rules by how little they change."""
    stages, usual, blocks = made_ready(campaign.stages), list[StagePaces](), []
    for rule in campaign.compared:
        paces = finish(campaign_paces(stages, rule))
        usual = usual or paces  # The baseline comes first.
        compared = list(map(measures.compared, paces, usual))
        drift = measures.drift(map(measures.spread, compared))
        overview = overview_of(
            [one for stage, both in zip(stages, compared, strict=True) for one in fights_of(stage, both)]
        )
        figures = [
            f"  {rule.name}: drift {drift:.2f}, worst change {measures.worst_change(compared):.2f}",
            "  Level  Rounds   Toll",
        ]
        lines = [
            *_verdict(rule, overview, is_baseline=paces is usual),
            *(figures if overview.fights else ()),
            *(_level_row(compared, level) for level in overview.levels),
            *dict.fromkeys(
                f"  Left out at level {now.stage.level}: {out.name}: {out.reason}"
                for now, was in zip(paces, usual, strict=True)
                for out in left_out(now, was)
            ),
        ]
        if assumed := sorted({name for stage in paces for name in assumed_values(stage, rule)}):
            lines.append(f"  Assumed: {', '.join(assumed)}")
        blocks.append((paces is usual, drift, "\n".join(map(_printable, lines))))
    texts = [text for *_, text in sorted(blocks, key=lambda block: block[:2])]
    return "\n\n".join([*texts, f"{words.TOLL} {words.SCOPE}"])


def _printable(line: str) -> str:
    """Names lose their control characters, and a table keeps its spacing."""
    return "".join(character if character.isprintable() else " " for character in line)


def _level_row(stages: list[Compared], level: int) -> str:
    own = [stage.now for stage in stages if stage.level == level and stage.places]
    rounds, toll = (measures.average(list(map(mean, own))) for mean in (measures.mean_rounds, measures.mean_toll))
    return f"  {level:5}  {rounds:6.1f}  {toll:5.0%}"


def _verdict(rule: Variant, overview: Overview, is_baseline: bool) -> list[str]:
    if not overview.fights:
        return [f"Nothing could be computed under {rule.short_name}."]
    if is_baseline:
        return [f"Under {rule.short_name}, {words.usual_fight(overview)}."]
    told = (words.contrasts(overview), words.turned_deadly(overview), words.CONVERTED * rule.converts)
    lines = [words.headline(overview, rule), *filter(None, told)]
    if overview.kinds:
        columns, rows = words.grid(overview)
        lines += [f"  {first:16}{''.join(f'{cell:>7}' for cell in cells)}" for first, *cells in (columns, *rows)]
    return lines


def tuning_text(campaign: Campaign, rule: str, result: Tuning) -> str:
    chosen = campaign.rulebook.find(rule).id
    knobs = next(one.knobs for one in campaign.house_rules if one.id == chosen)
    lines = [f"Drift {result.drift:.3f}, from {result.drift_before:.3f}."]
    for goal, one in result.goals.items():
        if goal != "near":
            title, shown, _ = YARDSTICKS[goal]
            lines.append(f"{title} {shown(one.after)}, from {shown(one.before)}. Goal: {aim_text(goal, one.wanted)}.")
    if all(knob.locked for knob in knobs.values()):
        lines.append('The rule has no unlocked "knobs", so there was nothing to tune.')
    for name, value in result.knobs.items():
        remark = (
            "locked" if knobs[name].locked else "kept" if value == knobs[name].value else f"was {knobs[name].value}"
        )
        lines.append(f"{name} = {value} ({remark})")
    return "\n".join([*lines, *result.notes])
