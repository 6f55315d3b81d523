"""The answer in sentences: the chosen rule's at the top, and every rule's beside the others."""

from armorlab.campaign.findings import Findings
from armorlab.rules.variant import Variant
from armorlab.ui.campaign.shown import CampaignState
from armorlab.ui.findings import words
from armorlab.ui.widgets.basic import assumed_mark, button, card, hint, notice, swatch, table
from armorlab.ui.widgets.html import Content, Html, join, tag
from armorlab.ui.widgets.navigation import ChooseRule
from armorlab.ui.widgets.wording import percent


def answer_text(shown: CampaignState, found: Findings) -> str:
    if shown.chosen is not shown.baseline or not found.overview.fights:
        return words.verdict(found, shown.chosen, shown.setup)
    return f"Under {shown.chosen.short_name}, {words.usual_fight(found.overview)}. {_ranking(shown)}".strip()


def _ranking(shown: CampaignState) -> str:
    others = [found for rule, found in shown.known if rule is not shown.baseline]
    return words.ranking(others, shown.rules) if shown.is_complete else ""


def _rough_mark(found: Findings) -> Content:
    return found.is_rough and join(" ", tag("span", "rough", class_="assumed"))


def _turned_deadly(shown: CampaignState, found: Findings) -> Content:
    """A sample's count would mislead, so this waits for all foes."""
    if found.is_rough or not (told := words.turned_deadly(found.overview)):
        return None
    if not (fights := found.overview.turned_deadly):
        return tag("p", told)
    rows = (
        [words.foe_name(one), str(one.level), percent(one.usual.toll), f"{one.now.toll:,.0%}"]
        for one in sorted(fights, key=lambda one: one.level)
    )
    columns = ("Foe", "Level", shown.baseline.short_name, shown.chosen.short_name)
    listing = table("The tolls that the rule takes past 100%", columns, rows)
    return tag("details", tag("summary", tag("span", told)), listing, class_="question", id="campaign-deadly")


def answer(shown: CampaignState) -> Html:
    rule, found = shown.chosen, shown.found
    more: Content = None
    deadly: Content = None
    if found is None:
        lead = join(f"Trying {rule.short_name} on your campaign…")
    elif not (overview := found.overview).fights:
        lead = join(words.uncomputed(found, rule))
    elif rule is shown.baseline:
        lead = join(f"Under {rule.short_name}, {words.usual_fight(overview)}. ", tag("strong", _ranking(shown)))
        more = "Choose a rule, above or below, to see what it does."
    else:
        danger, length = (tag("strong", words.how(overview.overall(one), one)) for one in ("toll", "rounds"))
        lead = join(f"Under {rule.short_name}, fights are ", danger, " and ", length, ".")
        told = words.contrasts(overview), words.lost_anyway(overview), words.CONVERTED * rule.converts
        more = " ".join(filter(None, told))
        deadly = _turned_deadly(shown, found)
    return tag(
        "section",
        tag("h2", lead, found and _rough_mark(found), id="campaign-lead", class_=None if found else "muted"),
        more and tag("p", more, id="campaign-more"),
        deadly,
        hint(
            f"{shown.described}, measured from {shown.baseline.short_name}. {words.SCOPE}",
            bool(found and found.assumed) and (" Some of this rule's values are", assumed_mark(), "; see below."),
        ),
        found and bool(found.left_out) and notice(f"{words.left_out(found)} See below.", kind="warning"),
        (not found or found.is_rough)
        and tag(
            "div",
            tag("progress", max=1, aria_label="Working out the campaign", id="campaign-progress"),
            found and hint(f"{words.ROUGH} The rest are on their way."),
            class_="working",
        ),
        class_="card campaign-answer",
        style=f"--rule:{rule.color}",
    )


def _verdict(rule: Variant, found: Findings | None, shown: CampaignState, widest: float) -> Html:
    is_chosen = rule.id == shown.chosen.id
    name = button((swatch(rule.color), rule.short_name), ChooseRule(rule.id), aria_pressed=str(is_chosen).lower())
    drift: Content = None
    if found is None:
        text = tag("p", "Working it out…", class_="muted")
    elif not found.overview.fights:
        text = tag("p", words.uncomputed(found, rule))
    else:
        bar = tag("span", style=f"width:{found.drift / widest:.0%};background:{rule.color}")
        drift = (tag("span", bar, class_="drift-bar"), tag("span", "drift ", tag("strong", f"{found.drift:.2f}")))
        text = tag("p", words.brief(found), _rough_mark(found))
    return tag("li", tag("div", tag("h3", name), tag("div", drift, class_="drift")), text, id=f"verdict-{rule.id}")


def verdicts(shown: CampaignState) -> Html:
    widest = max([1.0, *(found.drift for found in shown.findings.values())])
    rules = [rule for rule, _ in shown.known if rule is not shown.baseline]
    rules += [rule for rule in shown.others if rule.id not in shown.findings]
    items = (_verdict(rule, shown.findings.get(rule.id), shown, widest) for rule in rules)
    return card("Every rule, from least change to most", tag("ul", items, class_="rule-verdicts"), hint(words.DRIFT))
