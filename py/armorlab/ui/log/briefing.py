"""A fight's set-up in words, so that whatever is exported from it stands alone."""

from collections import Counter
from collections.abc import Iterable

from armorlab.document import Scenario
from armorlab.fights import Fight
from armorlab.fights.entries import Happened
from armorlab.fights.line_up import SIDE_NAMES, LineUp, sides_of
from armorlab.rules.feats import FEATS
from armorlab.rules.variant import Variant
from armorlab.support.text import listed
from armorlab.ui.form.creature_words import attacks_line, gear_in_game
from armorlab.ui.form.fields import fields_of
from armorlab.ui.log.abilities import GUESSED, ability_lines, guesses, marked_name, unplayed_words
from armorlab.ui.rule_words.sentences import in_words
from armorlab.ui.widgets.wording import with_minus
from armorlab.variants.house.cards import telling_lines

MOST_NAMED = 3


def side_title(name: str, members: Iterable[str]) -> str:
    """Name a side by its members, such as `Goblin ×4 and Ogre`, unless it was given a name."""
    if name.strip() and name not in SIDE_NAMES:
        return " ".join(name.split())
    times = Counter(" ".join(member.split()) or "Combatant" for member in members)
    names = [one if count == 1 else f"{one} ×{count}" for one, count in times.items()]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{sum(list(times.values())[MOST_NAMED - 1 :])} more"]
    return listed(names) if names else "nobody"


def fight_title(line_up: LineUp) -> str:
    return " against ".join(
        side_title(name, (line_up.fighters[who].member.combatant.name for who in side))
        for name, side in zip(line_up.side_names, line_up.sides, strict=True)
    )


def set_up_title(scenario: Scenario) -> str:
    return " against ".join(
        side_title(side.name, (member.combatant.name for member in side.members for _ in range(member.count)))
        for side in sides_of(scenario)
    )


def _fighter_words(line_up: LineUp, who: int) -> str:
    """Describe it as it entered the fight, whatever stance or feats it has taken up since."""
    scenario, fighter = line_up.scenario, line_up.fighters[who]
    creature, rules = fighter.member.combatant, scenario.rules
    facts = [f"{creature.hp:,} hp"]
    facts += (f"{one.label} {with_minus(one.text)}" for one in telling_lines(rules, creature))
    facts += (gear_in_game(item, scenario.baseline) for item in (creature.armor, creature.wielded_shield) if item)
    facts += (rules.game.condition_names.get(name, name) for name in creature.conditions)
    facts += (FEATS[feat].name for feat in creature.feats)
    name = marked_name(fighter.name, creature, rules)
    sentences = (
        f"{name}: {', '.join(facts)}; {attacks_line(creature, rules) or 'no attacks'}.",
        *ability_lines(creature, rules),
        unplayed_words(creature),
        *(f"{GUESSED} {guess}" for guess in guesses(creature, rules)),
    )
    return " ".join(filter(None, sentences))


def ruling_words(scenario: Scenario, variant: Variant) -> list[str]:
    """Give what a house rule says, and each of the rule's rulings as chosen."""
    chosen = variant.readings
    fields = fields_of(variant.base.rulings).items()
    said = [
        sentence
        for rule in scenario.house_rules
        if rule.id == variant.id
        for sentence in in_words(rule, scenario.baseline)
    ]
    return said + [f"{field.title} {dict(field.choices)[getattr(chosen, name)]}." for name, field in fields]


def opening_sections(fight: Fight) -> dict[str, list[str]]:
    """Give the lines with which an export starts, by heading."""
    line_up, lines = fight.line_up, []
    joined = {
        entry.event.who: f" It joins in round {entry.round}."
        for entry in fight.events
        if isinstance(entry.event, Happened) and entry.event.deed == "joins"
    }
    for name, side in zip(line_up.side_names, line_up.sides, strict=True):
        for who in side:
            words = _fighter_words(line_up, who) + joined.get(line_up.fighters[who].name, "")
            lines.append(f"{name} — {words}" if len(side) > 1 else words)
    rulings = ruling_words(line_up.scenario, line_up.scenario.rules)
    return {"Line-up": lines + line_up.notes, "Rulings": rulings or ["This rule has none."]}
