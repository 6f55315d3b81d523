import csv
import io
import json
import re
from random import Random
from statistics import stdev

import pytest

from armorlab import Scenario, assess
from armorlab.campaign.findings import DIRECTIONS, findings_of, paces_in, playing
from armorlab.campaign.overview import Overview, Shift, resampled
from armorlab.campaign.setup import Entry, Setup, ready_stages
from armorlab.catalog.bestiary import bestiary
from armorlab.catalog.campaigns import foes_of_kind
from armorlab.catalog.templates import templates
from armorlab.cli import main
from armorlab.compare.ways import BEST
from armorlab.document import compact
from armorlab.support.fingerprint import fingerprint
from armorlab.support.generators import finish
from armorlab.support.spreadsheet import as_csv
from armorlab.ui.campaign import questions
from armorlab.ui.campaign.exports import campaign_post, summary_sheet
from armorlab.ui.campaign.jobs import FileJob, MatchupJob, MatchupsSheetJob, PasteJob
from armorlab.ui.campaign.results import results_view
from armorlab.ui.campaign.shown import CampaignState, ChosenCell
from armorlab.ui.campaign.tables import why_odds_differs
from armorlab.ui.findings import ahead, jobs, words
from armorlab.ui.findings.gist import gist
from armorlab.ui.findings.jobs import FindingsJob
from armorlab.ui.odds.choice import duel_with
from armorlab.ui.widgets.wording import damage
from armorlab.work.draft import to_draft, validate
from armorlab.work.jobs.wire import packed, unpacked
from tests.blocks import FEN_REAVER, MARSH_BRUTE

KNIGHT = {"name": "Knight", "level": 4, "hp": 40, "armor": "full plate", "attacks": [{"bonus": 8, "damage": "1d8+4"}]}
BRUTE = {"name": "Brute", "hp": 30, "attacks": [{"bonus": 9, "damage": "1d8+7"}]}
FIGHTER = [{"build": "fighter"}]


def shown_for(setup, only=("armor-as-dr",), is_rough=False, **scenario):
    """Through the wire, as the page gets it."""
    scenario = Scenario(**{"variant": only[0]} | scenario)
    rules = {rule.id: rule for rule in scenario.rulebook.compared if rule.is_baseline or rule.id in only}
    asked = [unpacked(packed(FindingsJob.of(setup, scenario, rule, is_rough))) for rule in rules]
    answers = [unpacked(packed(finish(job.run()))) for job in asked]
    found = {answer.findings.rule: answer.findings for answer in answers}
    return CampaignState(setup, rules, rules[scenario.variant], found, answers[0].unplayed)


def duel(*foes, party=(KNIGHT,)):
    return Setup(party=[{"combatant": one} for one in party], foes=[Entry(combatant=foe) for foe in foes])


def under(steps, setup, **more):
    return shown_for(setup, ["mine"], house_rules=[{"id": "mine", "name": "Mine", "steps": steps} | more])


@pytest.mark.parametrize("baseline", ["standard", "fifth"])
def test_the_page_and_the_command_have_the_numbers_and_words_that_assess_gives_for_its_file(baseline, tmp_path, capsys):
    setup = Setup(first=5, last=6, filter="giants")
    shown = shown_for(setup, baseline=baseline)
    document = finish(FileJob(setup, Scenario(baseline=baseline)).run()) | {"variants": ["armor-as-dr"]}
    result, found = assess(document), shown.found
    assert found.overview.fights == sum(len(stage.variants[baseline].foes) for stage in result.stages)
    assert (found.drift, found.worst_change) == (result.drift["armor-as-dr"], result.worst_change["armor-as-dr"])
    overall = {measure: found.overview.overall(measure).change for measure in ("toll", "rounds")}
    assert overall == pytest.approx(result.change["armor-as-dr"].model_dump())

    (path := tmp_path / "campaign.json").write_text(json.dumps(document))
    assert main(["assess", str(path)]) == 0
    printed = capsys.readouterr().out
    assert printed.startswith(words.headline(found.overview, shown.chosen))
    assert words.contrasts(found.overview) in printed


@pytest.mark.parametrize(
    ("baseline", "level", "ratings"),
    [
        ("standard", 1, [1 / 8, 1 / 4, 1, 4]),
        ("standard", 6, [1 / 2, 3, 6, 9]),
        ("fifth", 2, [1 / 4, 1 / 2, 2, 5]),
        ("fifth", 18, [2, 6, 17, 21]),
    ],
)
def test_each_kind_of_fight_takes_every_foe_of_the_nearest_cr(baseline, level, ratings):
    stages = finish(ready_stages(Setup(first=level, last=level), baseline))
    monsters = bestiary("5e" if baseline == "fifth" else "pathfinder")
    assert [(stage.kind, stage.number) for stage in stages] == [("horde", 8), ("group", 3), ("equal", 1), ("boss", 1)]
    for stage, cr in zip(stages, ratings, strict=True):
        assert sorted(foe.creature.name for foe in stage.foes) == sorted(one.name for one in monsters if one.cr == cr)


def test_a_filter_makes_no_horde_of_foes_that_are_far_too_strong():
    assert [bool(foes_of_kind(kind, 7, "hill giant", "standard")) for kind in ("horde", "equal")] == [False, True]


def test_a_rough_answer_takes_under_a_tenth_of_the_fights_and_covers_every_cell():
    stages = finish(ready_stages(Setup(), "fifth", jobs.ROUGH))
    whole = finish(ready_stages(Setup(), "fifth"))
    assert 10 * sum(len(stage.foes) for stage in stages) < sum(len(stage.foes) for stage in whole)
    shown = shown_for(Setup(party=FIGHTER), is_rough=True, baseline="fifth")
    assert len(shown.found.overview.cells) == 2 * 5 * 5
    assert words.ROUGH in results_view(shown)
    assert not shown_for(duel(BRUTE), is_rough=True).found.is_rough


def test_the_error_of_a_change_is_that_of_drawing_the_foes_anew():
    random = Random(1)
    foes = [(usual * random.lognormvariate(0, 0.5), usual) for usual in (random.random() for _ in range(80))]
    drawn = (random.choices(foes, k=len(foes)) for _ in range(500))
    spread = stdev(sum(now for now, _ in some) / sum(usual for _, usual in some) for some in drawn)
    rows = [(name, 1, *figures) for name, figures in enumerate(foes)]
    assert resampled(rows).error == pytest.approx(2 * spread, rel=0.15)
    # Meeting each foe at a second level is no new evidence.
    assert resampled(rows * 2).error == pytest.approx(resampled(rows).error)


@pytest.mark.parametrize(
    ("shift", "text"),
    [
        (Shift(1.07, 1, 0.03), "7% deadlier"),
        (Shift(1.07, 1, 0.09), "about as deadly (+7%)"),
        (Shift(0.98, 1, 0.001), "about as deadly (−2%)"),
        (Shift(0.7, 1, 0.4), "perhaps 30% safer"),
        (Shift(2, 1), "twice as deadly"),
    ],
)
def test_a_change_is_claimed_only_if_it_is_beyond_its_error(shift, text):
    assert words.how(shift, "toll") == text


def test_one_odd_foe_makes_no_claim_and_its_fight_is_named():
    foes = [BRUTE | {"name": f"Brute {n}"} for n in range(9)] + [BRUTE | {"name": "Golem", "natural_armor": 1}]
    shown = under([{"do": "subtract", "amount": "50 * natural"}], duel(*foes))
    overview = shown.found.overview
    assert words.headline(overview, shown.chosen).startswith("Under Mine, fights are about as deadly (+")
    assert words.turned_deadly(overview) == (
        "It takes 1 of 10 fights past 100% of the party's hit points: Golem at level 4."
    )
    assert (shown.found.unhurt, shown.found.shut_out[0, "deals"].now) == (["Golem"], pytest.approx(0.1))
    assert questions.shut_out(shown.found, shown).startswith("Hardly anyone's")


def test_a_swap_is_told_with_the_figures_of_its_cells():
    steps = [{"do": "percent", "amount": "80 * (armor > 0) * (attacker_level < 4)"}]
    steps.append({"do": "add", "amount": "15 * (armor > 0) * (attacker_level > 7)"})
    found = under(steps, Setup(party=FIGHTER * 4, first=6, last=6, filter="animals")).found
    told = re.fullmatch(
        r"That hides a swap: they are (\d+)% safer against hordes, but .* against .*", words.contrasts(found.overview)
    )
    assert told
    assert words.grid(found.overview)[1][0][1] == f"−{told[1]}%"


def test_a_swap_passes_over_fights_that_cost_next_to_nothing_either_way():
    tolls = {None: (0.3, 0.33), "horde": (0.002, 0.02), "equal": (0.3, 0.2), "boss": (0.49, 0.7)}
    cells = {("toll", tier, kind): Shift(*toll) for kind, toll in tolls.items() for tier in (0, None)}
    assert words.contrasts(Overview(9, [1], ["horde", "equal", "boss"], cells, [], 0, 0)) == (
        "That hides a swap: they are 30% safer against bosses, but 50% deadlier against one equal foe."
    )


def test_armors_worth_and_the_cost_at_the_table():
    sure = BRUTE | {"attacks": [{"damage": "20"}]}
    shown = under([{"do": "subtract", "amount": "1d4", "when": "armor > 0"}], duel(sure))
    worth, (now, usual) = shown.found.armor[0], shown.found.cost
    assert (worth.now, worth.usual, worth.unarmored.change) == pytest.approx((2.5 / 20, 0, 0))
    assert (now.subtractions, usual.subtractions) == (1, 0)
    assert now.rolls - usual.rolls == pytest.approx(1, abs=0.4)


@pytest.mark.parametrize("baseline", ["standard", "fifth"])
@pytest.mark.parametrize("rule", ["armor-as-dr", "typed-dr", "percent", "psr", "opposed", "points"])
def test_a_matchup_opens_in_odds_with_the_campaigns_paces_under_the_rule_and_the_baseline(rule, baseline):
    rules = {"baseline": baseline, "variant": rule, "house_rules": [templates()["points"]]}
    foes = [Entry(creature=f"{'5e-' * (baseline == 'fifth')}fire-giant", cr=9)]
    for build in ("fighter", "barbarian", "rogue", "wizard"):
        setup = Setup(party=[{"build": build}], foes=foes)
        [fight] = shown_for(setup, [rule], **rules).found.listed
        for way in DIRECTIONS:
            opened = finish(MatchupJob(FindingsJob.of(setup, Scenario(**rules), rule), 9, None, 0, 0, way).run())
            in_form, _ = validate(
                rules | {"attacker": to_draft(opened.attacker), "defender": to_draft(opened.defender)}
            )
            duel = finish(duel_with(in_form, BEST)).duel
            assert (duel.pace, duel.baseline_pace) == pytest.approx(paces_in(fight, 0, way))


@pytest.mark.parametrize("rule", ["armor-as-dr", "opposed"])
def test_odds_is_told_where_a_breath_catches_the_whole_party(rule):
    setup = Setup(party=[{"build": "barbarian"}, {"build": "paladin"}], foes=[Entry(creature="taiga-linnorm", cr=19)])
    shown = shown_for(setup, [rule])
    [fight], job = shown.found.listed, FindingsJob.of(setup, Scenario(), rule)
    for seat in (0, 1):
        for way in DIRECTIONS:
            paces, in_odds = paces_in(fight, seat, way), finish(MatchupJob(job, 19, None, 0, seat, way).run()).in_odds
            assert [one.unshared for one in in_odds] == pytest.approx(paces)
            assert ("An area counts" in str(why_odds_differs(paces, in_odds, shown))) == (way == "takes")


@pytest.mark.parametrize("baseline", ["standard", "fifth"])
@pytest.mark.parametrize("rule", ["armor-as-dr", "points"])
def test_odds_gives_the_campaigns_figures_and_a_cause_wherever_its_headline_differs(rule, baseline):
    rules = {"baseline": baseline, "variant": rule, "house_rules": [templates()["points"]]}
    party = ["fighter", "rogue", "cleric", "wizard", "paladin"]
    foes = [Entry(creature=f"{'5e-' * (baseline == 'fifth')}frost-giant", cr=5)]
    setup = Setup(party=[{"build": build} for build in party], foes=foes, level=5)
    shown, job, notes = shown_for(setup, [rule], **rules), FindingsJob.of(setup, Scenario(**rules), rule), {}
    [fight] = shown.found.listed
    for seat, build in enumerate(party):
        for way in DIRECTIONS:
            opened, paces = finish(MatchupJob(job, 5, None, 0, seat, way).run()), paces_in(fight, seat, way)
            duel = finish(duel_with(Scenario(**rules, attacker=opened.attacker, defender=opened.defender), BEST)).duel
            headline, clicked = [damage(duel.result.round.mean), damage(duel.baseline_mean)], list(map(damage, paces))
            note = notes[build, way] = str(why_odds_differs(paces, opened.in_odds, shown) or "")
            assert bool(note) == (headline != clicked)
            if note:
                assert f"this pace is {clicked[0]}, and {clicked[1]} under" in note
                assert re.search("one defender. [A-Z]", note)
    if (rule, baseline) == ("armor-as-dr", "fifth"):
        assert "action surge" in notes["fighter", "deals"].lower()
        assert "fireball" in notes["wizard", "deals"].lower()
        assert "extra damage from its" in notes["paladin", "deals"]
        assert not notes["fighter", "takes"]


def test_armors_worth_in_a_large_campaign_is_near_that_against_every_fight():
    stages, rule = finish(ready_stages(Setup(party=FIGHTER, first=6, last=6), "standard")), Scenario().rules
    quick, whole = (finish(playing(stages, rule, is_large)) for is_large in (True, False))
    assert 3 * sum(map(len, quick.unarmored)) < sum(map(len, whole.unarmored))
    worth = findings_of(rule, whole, whole).armor[0].now
    assert findings_of(rule, quick, quick).armor[0].now == pytest.approx(worth, abs=0.03)


def test_a_gist_has_no_figures_and_goes_the_way_of_the_verdict():
    rule = {"id": "mine", "steps": [{"do": "add", "amount": "10", "when": "armor > 5"}]}
    assert finish(gist(Scenario(baseline="fifth", house_rules=[{"id": "same"}]), "same")) == (
        "Fights are about as deadly and about as long."
    )
    assert re.fullmatch(r"Fights are \D*deadlier and \D*", finish(gist(Scenario(house_rules=[rule]), "mine")))


def test_natural_armor_is_said_to_matter_only_where_other_foes_would_agree():
    foes = [BRUTE | {"name": f"Brute {n}", "hp": 30 + n, "natural_armor": (0, 6)[n % 2]} for n in range(10)]
    foes.append(BRUTE | {"name": "Golem", "natural_armor": 20})
    found = under([{"do": "subtract", "amount": "natural / 2"}], duel(*foes)).found
    assert re.fullmatch(
        r"Fights are \d+% longer against natural armor of 5 to 9. Against foes with none, they are as long as before.",
        questions.natural_armor(found),
    )


def test_the_page_says_when_many_fights_are_lost_under_both_rules():
    giant = BRUTE | {"name": "Giant", "hp": 500}
    steps = [{"do": "add", "amount": "3"}]
    assert "1 of 2 fights cost more than all of the party" in results_view(under(steps, duel(BRUTE, giant)))
    assert words.lost_anyway(under(steps, duel(BRUTE)).found.overview) == ""


def test_members_who_take_more_never_stand_unexplained_under_a_toll_that_does_not_rise():
    setup, steps = duel(BRUTE | {"hp": 500}), [{"do": "add", "amount": "5", "when": "armor > 0"}]
    assert re.fullmatch(
        r"Knight takes \d+% more. Yet fights are as deadly as before: .* stops at 100%.",
        words.members(under(steps, setup).found, setup),
    )
    assert "Yet" not in words.members(under(steps, duel(BRUTE)).found, duel(BRUTE))


@pytest.mark.parametrize(("baseline", "counts"), [("fifth", False), ("standard", True)])
def test_guesses_are_told_by_kind_and_only_where_the_game_uses_them(baseline, counts):
    shown = shown_for(Setup(party=FIGHTER, foes=[Entry(creature="5e-air-elemental", cr=5)]), baseline=baseline)
    assert [field in shown.unplayed.guessed for field in ("base_attack", "dr", "resist")] == [True, counts, counts]
    assert "Air Elemental: Its base attack is its proficiency bonus, +3." in results_view(shown)


def test_those_left_out_are_named_and_the_rest_stands():
    shown = under([{"do": "pool", "amount": "2 * hp"}], duel(BRUTE, {"name": "Titan", "hp": 100_000}))
    assert ([name for name, _ in shown.found.left_out], shown.found.overview.fights) == (["Titan"], 1)
    warning = "These figures leave out Titan, whose fights cannot be computed"
    assert warning in results_view(shown)
    assert warning in words.verdict(shown.found, shown.chosen, shown.setup)
    nothing = under([{"do": "pool", "amount": "2 * hp"}], duel({"name": "Titan", "hp": 100_000}))
    assert "Nothing could be computed under Mine. Titan" in results_view(nothing)


def test_the_view_can_be_drawn_at_every_step_of_filling_in_and_sorts_the_rules():
    shown = shown_for(Setup(party=FIGHTER, first=5, last=6, filter="trolls"), ["armor-as-dr", "psr"])
    for count in range(4):
        for chosen in shown.rules.values():
            for cell in (
                None,
                ChosenCell(0, "equal"),
                ChosenCell(None, None, 0, "takes"),
                ChosenCell(9, None, 7, "deals"),
            ):
                known = dict(list(shown.findings.items())[:count])
                page = results_view(shown._replace(findings=known, chosen=chosen, cell=cell))
                assert ("Trying" in page) == (chosen.id not in known)
    listed = re.findall('id="verdict-([a-z-]+)"', results_view(shown))
    assert listed == sorted(listed, key=lambda rule: shown.findings[rule].drift)
    assert "Abilities that are not played" in results_view(shown)


def test_the_build_works_out_the_very_jobs_that_the_page_asks_for():
    made = set(map(fingerprint, ahead.jobs()))
    for baseline in ("standard", "fifth"):
        scenario = Scenario(baseline=baseline, variant="psr", house_rules=[{"id": "mine"}], attacker=BRUTE)
        asked = [FindingsJob.of(Setup(name="Ours"), scenario, rule.id) for rule in scenario.rulebook.compared]
        assert [fingerprint(job) in made for job in asked] == [True] * 6 + [False]


def test_changing_one_rule_works_out_that_rule_alone(monkeypatch):
    setup, played, playing = duel(BRUTE | {"hp": 31}), [], jobs.playing
    monkeypatch.setattr(
        jobs, "playing", lambda stages, rule, *more: played.append(rule.id) or playing(stages, rule, *more)
    )
    for amount in ("1", "2"):
        under([{"do": "subtract", "amount": amount}], setup)
    assert played == ["standard", "mine", "mine"]


def test_the_files_and_the_post_stand_alone_and_names_stay_text():
    setup = duel(BRUTE, party=[KNIGHT | {"name": "=Knight"}])
    shown = shown_for(setup)
    matchups = finish(MatchupsSheetJob(FindingsJob.of(setup, Scenario(), "armor-as-dr")).run())
    summary, [matchup] = (list(csv.DictReader(io.StringIO(as_csv(one)))) for one in (summary_sheet(shown), matchups))
    assert (matchup["Member"], float(matchup["Takes"])) == ("'=Knight", shown.found.listed[0].now.takes[0])
    assert [float(row["Value"]) for row in summary if row["Figure"] == "drift"] == [0, shown.found.drift]
    assert {row["Campaign"] for row in summary} == {"'=Knight at level 4, against Brute"}
    post = campaign_post(shown, shown.found)
    assert post.rows == [["Level 4", words.change(shown.found.overview.overall("toll").change)]]
    assert words.SCOPE in post.verdict


def test_own_characters_replace_the_classic_four_at_their_level():
    own = Setup().with_members([Entry(combatant=KNIGHT), Entry(combatant=KNIGHT | {"level": 7})])
    assert (own.titles, own.levels) == (["Knight (1)", "Knight (2)"], range(6, 7))
    assert Setup.model_validate(compact(own)) == own
    assert Setup().with_members([Entry(build="monk")]).titles[-2:] == ["Wizard", "Monk"]
    assert compact(Setup()) == {}


def test_limits_and_empty_filters_are_refused_by_name():
    with pytest.raises(ValueError, match="at most 20 members"):
        Setup().with_members([Entry(build="monk")] * 17)
    with pytest.raises(ValueError, match="at most 200 foes"):
        Setup().with_foes([Entry(creature=str(number)) for number in range(201)])
    with pytest.raises(ValueError, match='no "teapots"'):
        shown_for(Setup(filter="teapots"))
    with pytest.raises(ValueError, match="more than 1 stat block"):
        finish(PasteJob(f"{MARSH_BRUTE}\n\n{FEN_REAVER}", 1).run())


@pytest.mark.parametrize(
    ("share", "text"),
    [(0.004, "0%"), (-0.31, "−31%"), (-0.997, "−99%"), (-1, "−100%"), (1.5, "×2.5"), (None, "from 0")],
)
def test_a_change_in_a_cell(share, text):
    assert words.change(share) == text


def test_a_rule_that_converts_damage_says_that_the_figures_cannot_show_it():
    shown = under([{"do": "convert", "amount": "armor"}], duel(BRUTE))
    assert words.CONVERTED in results_view(shown)
    assert words.CONVERTED in campaign_post(shown, shown.found).verdict


def test_a_build_with_a_name_of_its_own_is_called_by_it():
    setup = Setup(party=[{"build": "fighter", "name": "Sir Roderick"}, {"build": "rogue"}])
    assert [words.member(setup, seat) for seat in (0, 1)] == ["Sir Roderick", "the rogue"]
