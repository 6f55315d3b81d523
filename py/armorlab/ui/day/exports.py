"""One day's results away from the page: as files, and as a post."""

from typing import Any, get_args

from armorlab.document.rulebook import chosen_first
from armorlab.fights.day_sampling import SEED
from armorlab.fights.forecast_reports import forecast_sheet
from armorlab.fights.forecast_result import Forecast, Measure
from armorlab.support.spreadsheet import Sheet, with_columns
from armorlab.ui.day import words
from armorlab.ui.day.question import TACTICS, DayAnswer, DayQuestion
from armorlab.ui.widgets.post import Post, PostList


def day_file(question: DayQuestion) -> dict[str, Any]:
    """Give the day as `armorlab forecast` reads it."""
    named = {"name": question.plan.name} if question.plan.name else {}
    setting = question.setting(question.tactic, *question.rules)
    return question.plan.written(setting | {"variants": chosen_first(question.chosen.id, setting["variants"])} | named)


def forecasts(answer: DayAnswer) -> list[Forecast]:
    """Give a forecast for each tactic, or several where its rules were played on different numbers of days."""
    baseline, found = answer.question.baseline, dict[tuple[str, int], Forecast]()
    for tactic in TACTICS:
        for rule in answer.question.rules.values():
            if not ((sampled := answer.of(rule, tactic)) and answer.of(baseline, tactic)):
                continue
            changes = {one: answer.change(rule, one, tactic) for one in get_args(Measure) if rule is not baseline}
            empty = Forecast(
                days=sampled.days,
                seed=SEED,
                baseline=baseline.id,
                targeting=tactic,
                variants={},
                unplayed=sampled.unplayed,
            )
            forecast = found.setdefault((tactic, sampled.days), empty)
            forecast.variants[rule.id] = sampled.forecast.model_copy(update={"changes": changes})
    return list(found.values())


def results_file(answer: DayAnswer) -> dict[str, Any]:
    return {"day": day_file(answer.question), "forecasts": [one.model_dump(mode="json") for one in forecasts(answer)]}


def results_sheet(answer: DayAnswer) -> Sheet:
    sheets = [forecast_sheet(one) for one in forecasts(answer)]
    rows = [sheets[0][0], *(row for sheet in sheets for row in sheet[1:])]
    return with_columns(rows, baseline=answer.question.baseline.name, party=words.described(answer.question))


def day_post(answer: DayAnswer) -> Post:
    question = answer.question
    measures: tuple[Measure, ...] = ("death", "drop", "hp_left")
    rules = [*question.pair, *(rule for rule in answer.known if rule not in question.pair)]
    return Post(
        f"{question.chosen.short_name}: {question.plan.name.strip() or 'one day of fights'}",
        words.verdict(answer),
        ["Rule", *(words.MEASURES[one] for one in measures)],
        [[rule.short_name, *(words.share(answer.chance(rule, one)) for one in measures)] for rule in rules],
        [PostList(words.described(question), words.fights_in_brief(question), numbered=True)],
        f"{words.sampling(answer)} {words.unplayed(answer)}".strip(),
    )
