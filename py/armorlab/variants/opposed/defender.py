"""Both sides roll. A hit may then be blocked, at the cost of the shield."""

from functools import cached_property, lru_cache
from typing import NamedTuple, cast

from armorlab.dice import Dice
from armorlab.models.attack import BaseAttack
from armorlab.models.damage_types import Reduction
from armorlab.rules.contest import MISS, ZERO, Aim, AttackDie, Hit, HitRoll, NoRoll, landed, with_edge
from armorlab.rules.defender import Defender
from armorlab.rules.facts import PHYSICAL, Approach, AttackKind
from armorlab.rules.memory import NO_COUNTERS, Counter, Counters, Memory
from armorlab.rules.plan import Defenses
from armorlab.rules.rolls import Ask, Noted, Roller, natural_roll
from armorlab.rules.steps import Effect, Step, Steps
from armorlab.rules.swing import Swing, swing_of
from armorlab.rules.terms import Derived, Figure, Term, derive, figure, given_or_assumed, raised, standing_of
from armorlab.rules.turn_order import can_act
from armorlab.support.caches import interned
from armorlab.support.text import capitalized, listed, signed
from armorlab.variants.opposed import numbers
from armorlab.variants.opposed.fields import OpposedAttackOptions, OpposedRulings, options

ATTACK_DIE = with_edge(10, 0)
HIT, DEFENDED, CRITICAL_DEFENSE = "the attack hits", "the attack misses", "a critical defense: the attack misses"


def assumed_accuracy(attack: BaseAttack) -> int:
    return (attack.bonus or 0) // 2


def accuracy(swing: Swing) -> Derived:
    """Conditions and feats move it as they move half of the attack bonus, whether it is typed or assumed."""
    return _accuracy(cast(OpposedAttackOptions, swing.attack).accuracy, assumed_accuracy(swing.attack), swing.bonus)


@lru_cache(maxsize=512)
def _accuracy(given: int | None, assumed: int, bonus: Derived) -> Derived:
    terms = [given_or_assumed("accuracy", given, assumed)]
    if causes := [term.label for term in bonus.terms if term.label != "attack bonus"]:
        terms.append(Term(f"{listed(causes)}, halved", bonus.value // 2 - assumed))
    return derive("Attack roll", *terms)


def printed_roll(swing: Swing) -> str:
    return f"{ATTACK_DIE}{signed(accuracy(swing).value)}"


class OpposedRoll(NamedTuple):
    die: AttackDie
    defense: Ask
    doubles_from: int
    """The lowest double that is a critical defense, or 0 if none is."""
    blocker: int | None
    """The shield that is ready to block, by its place among the defender's."""

    def play(self, roller: Roller) -> Hit:
        bonus, edge, bonus_dice, why = self.die
        if why:
            roller.tell(Noted(why))
        if bonus_dice:
            half = roller.roll(Ask("attacker", "dice to hit", bonus_dice), lambda total: int(total / 2))
            bonus = raised(bonus, Term("dice to hit, halved", half))
        total = bonus.value + natural_roll(roller, Ask("attacker", "attack", with_edge(10, edge), bonus))
        ask = self.defense._replace(against=derive("the attack's", Term("attack roll", total)))
        most = total - ask.total(0)

        def judge(natural: int) -> str:
            return HIT if natural <= most else DEFENDED

        def judge_faces(faces: tuple[int, ...]) -> str:
            return CRITICAL_DEFENSE if faces[0] == faces[1] >= self.doubles_from else judge(sum(faces))

        if (roller.roll_faces(ask, judge_faces, str) if self.doubles_from else roller.roll(ask, judge, str)) != HIT:
            return MISS
        if self.blocker is not None and roller.choose("defender", "Spend a counter action to block?"):
            return Hit("blocked", spends_block=True, detail=self.blocker, counts=True)
        return landed(False)

    def simplest(self) -> "OpposedRoll":
        """Only the gap between the two bonuses matters."""
        (bonus, edge, bonus_dice, _), defense, doubles_from, blocker = self
        return _unlabelled(defense.total(0) - bonus.value, edge, bonus_dice, defense.dice, doubles_from, blocker)


@lru_cache(maxsize=1024)
def _unlabelled(
    gap: int, edge: int, bonus_dice: Dice | None, dice: Dice, doubles_from: int, blocker: int | None
) -> OpposedRoll:
    defense = Ask("defender", "", dice, Derived("", gap))
    return OpposedRoll(AttackDie(ZERO, edge, bonus_dice), defense, doubles_from, blocker)


@interned
class Blocks(NamedTuple):
    by_shield: tuple[Step, ...]

    def steps(self, hit: Hit, total: str) -> Steps:
        return (self.by_shield[cast(int, hit.detail)],) if hit.kind == "blocked" else ()


def _penetrated(left: int) -> str:
    if left:
        return f"cut to {left}: the armor's grade holds, but the weapon penetrates natural armor"
    return "bypassed: the weapon penetrates armor"


class OpposedDefender(Defender):
    rulings: OpposedRulings

    @cached_property
    def _shields(self) -> list[numbers.HeldShield]:
        return numbers.shields(self.game, self.creature)

    @cached_property
    def _stance(self) -> numbers.DefenseRoll:
        return numbers.stance(self.game, self.creature, self.rulings)

    @cached_property
    def _armor_dr(self) -> Derived:
        return numbers.armor_dr(self.game, self.creature)

    @cached_property
    def counters(self) -> Counters:
        if not self._shields:
            return NO_COUNTERS
        blocks = numbers.blocks_a_round(self.game, self.creature).value
        durabilities = tuple([Counter(capitalized(one.name), one.durability.value) for one in self._shields])
        return Counters(durabilities, Counter("Counter actions", blocks, "round") if blocks else None)

    def target(self, approach: Approach) -> None:
        return None

    @cached_property
    def _doubles_from(self) -> int:
        has_it = self._stance.name == "dodge" and options(self.creature).critical_defense and can_act(self.creature)
        return (6 if self.rulings.critical_defense == "sixes" else 1) if has_it else 0

    @cached_property
    def _defense_rolls(self) -> list[Ask]:
        """Give its roll with each shield, the best first, and last with none."""
        stance, shields = self._stance, (*self._shields, None)
        bonuses = [numbers.defense_bonus(self.game, self.creature, shield, self.rulings) for shield in shields]
        return [
            Ask("defender", f"{stance.name} defense", stance.dice, raised(one, self.fight_facts.bonus))
            for one in bonuses
        ]

    def roll(self, swing: Swing, aim: Aim, memory: Memory) -> HitRoll:
        if not self.rolls_to_hit(swing.kind):
            return NoRoll()
        shields, best = len(self._shields), 0
        while best < shields and not memory.counters[best]:
            best += 1
        blocker = best if best < shields and memory.blocks and can_act(self.creature) else None
        die = AttackDie(accuracy(swing), *self.game.attack_die(swing, self.creature)[1:])
        return OpposedRoll(die, self._defense_rolls[best], self._doubles_from, blocker)

    def _grade_holds(self, kind: AttackKind) -> bool:
        """Say whether worn armor is of too high a grade for the weapon's penetration."""
        grade = options(self.creature).dr_grade if self.creature.armor else 0
        return self.rulings.grades == "compared" and grade > kind.option("penetration_grade", 0)

    def _dr_met(self, kind: AttackKind) -> int:
        if not kind.option("penetrating"):
            return self._armor_dr.value
        return numbers.graded_dr(self.game, self.creature) if self._grade_holds(kind) else 0

    def armor_steps(self, kind: AttackKind, total: str) -> tuple[Step, ...]:
        if total != PHYSICAL or not (whole := self._armor_dr.value):
            return ()
        met = self._dr_met(kind)
        return (Step(f"DR {whole}" if met == whole else f"DR {whole} is {_penetrated(met)}", "dr", met),)

    def own_dr_steps(self, kind: AttackKind) -> tuple[Step, ...]:
        if not kind.option("penetrating"):
            return super().own_dr_steps(kind)
        graded = Reduction(self.game.adamantine_dr(self.creature) if self._grade_holds(kind) else 0)
        steps: list[Step] = []
        for entry in self.own_dr:
            if entry == graded:
                return (*steps, Step(entry.printed, "dr", entry.amount))
            steps.append(Step(f"{entry.printed} is {_penetrated(0)}"))
        return tuple(steps)

    def defenses(self, kind: AttackKind) -> Defenses:
        if not self._shields:
            return super().defenses(kind)
        holds: Effect = "block" if self.rulings.breaking_blow == "blocked" else "shield"
        steps = [Step(f"the {shield.name} takes it", holds, place) for place, shield in enumerate(self._shields)]
        return super().defenses(kind)._replace(before_armor=Blocks(tuple(steps)))

    # What is shown

    def _defense_figure(self) -> Figure:
        creature, stance = self.creature, self._stance
        shield = next((shield for shield in self._shields if shield.durability.value), None)
        bonus = numbers.defense_bonus(self.game, creature, shield, self.rulings)
        trigger = "a double 6" if self.rulings.critical_defense == "sixes" else "any double"
        remark = f"critical defense on {trigger}" if self._doubles_from else ""
        assumed = ("armor dice",) if stance.name == "armored" and options(creature).armor_dice is None else ()
        total = stance.dice.plus(Dice((), bonus.value))
        terms = (Term("fixed part of the armor dice", stance.dice.constant), *bonus.terms)
        return figure(derive(bonus.label, *terms), str(total), remark, assumed)

    def _dr_figure(self, kind: AttackKind | None = None) -> Figure:
        grade, whole = options(self.creature).dr_grade if self.creature.armor else 0, self._armor_dr.value
        met = self._dr_met(kind) if kind else whole
        shown = figure(
            self._armor_dr, f"{{}}, grade {grade}" if grade else "{}", _penetrated(met) if met < whole else ""
        )
        return shown._replace(standing=standing_of(met, whole)) if kind and kind.physical_types else shown

    def _shield_figures(self) -> list[Figure]:
        blocks = numbers.blocks_a_round(self.game, self.creature)
        if not blocks.value or not can_act(self.creature):
            return []
        durabilities = (derive(f"{capitalized(one.name)} durability", one.durability) for one in self._shields)
        return [figure(blocks), *map(figure, durabilities)]

    def describe_roll(self, swing: Swing, aim: Aim) -> str:
        dice = self.game.attack_die(swing, self.creature).bonus_dice
        more = f" and half of {dice}" if dice else ""
        return f"{ATTACK_DIE}{accuracy(swing).value:+}{more} against {self._defense_figure().text}"

    def figures(self, swing: Swing, aim: Aim) -> list[Figure]:
        dr = self._dr_figure(swing.kind)
        if self._armor_dr.value and PHYSICAL not in swing.kind.totals:
            dr = dr._replace(remark="it does not stop energy")
        if not self.rolls_to_hit(swing.kind):
            return [dr]
        attack = figure(accuracy(swing), f"{ATTACK_DIE}{{:+}}", "a tie hits")
        return [attack, self._defense_figure(), dr, *self._shield_figures()]

    def notes(self, swing: Swing) -> list[str]:
        found = [f"The armor's DR is {remark}."] if (remark := self._dr_figure(swing.kind).remark) else []
        if cast(OpposedAttackOptions, swing.attack).accuracy is not None and not self.rolls_to_hit(swing.kind):
            found.append('Its accuracy is not used: with no "To hit" bonus, it makes no attack roll.')
        return found

    def lines(self) -> list[Figure]:
        swings = [swing_of(self.game, self.creature, one) for one in self.creature.attacks if one.bonus is not None]
        return [
            self._defense_figure(),
            self._dr_figure(),
            *self.own_lines(),
            *self._shield_figures(),
            *(figure(accuracy(swing), printed_roll(swing), swing.attack.label) for swing in swings),
        ]
