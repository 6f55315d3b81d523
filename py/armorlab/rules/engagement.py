"""What is shown of one attack against one defender. It is worked out only when someone looks."""

from typing import NamedTuple

from armorlab.dice import spoken
from armorlab.rules.contest import EDGES, Aim, AttackDie, Obstacles
from armorlab.rules.defender import Defender
from armorlab.rules.swing import Swing
from armorlab.rules.terms import Derived, Figure, Term, derive, figure


class Engagement(NamedTuple):
    defender: Defender
    swing: Swing

    @property
    def aim(self) -> Aim:
        aim, _, _ = self.defender.opposition(self.swing, self.defender.counters.fresh)
        return aim

    @property
    def obstacles(self) -> Obstacles:
        _, obstacles, _ = self.defender.opposition(self.swing, self.defender.counters.fresh)
        return obstacles

    @property
    def target(self) -> Derived | None:
        return self.aim.target

    @property
    def rolls_to_hit(self) -> bool:
        return self.defender.rolls_to_hit(self.swing.kind)

    @property
    def _die(self) -> AttackDie:
        return self.defender.game.attack_die(self.swing, self.defender.creature)

    def describe_roll(self) -> str:
        if not self.rolls_to_hit:
            return "no attack roll"
        words = self.defender.describe_roll(self.swing, self.aim)
        return f"{words}, with {EDGES[self._die.edge]}" if self._die.edge else words

    def figures(self) -> list[Figure]:
        """Give the numbers of this attack that the user did not type."""
        ruled = self.defender.figures(self.swing, self.aim)
        return [*self._save_figures(), *ruled, *self._own_figures(), *self._feat_figures()]

    def notes(self) -> list[str]:
        why = self._die.why if self.rolls_to_hit else ""
        return [*([why] if why else []), *self.defender.notes(self.swing)]

    def caveats(self) -> list[str]:
        return self.defender.game.caveats(self.swing, self.defender.creature, self.rolls_to_hit)

    def _save_figures(self) -> list[Figure]:
        save, why_not = self.obstacles.save, self.obstacles.no_save
        if why_not:
            return [Figure("Save", "none", remark=why_not[0].lower() + why_not[1:].rstrip("."))]
        if not (save and save.ask.bonus and save.ask.against):
            return []
        bonus = save.ask.bonus._replace(label=save.ask.purpose)
        return [figure(bonus, "{:+}", f"against DC {save.ask.against.value}, for {save.made}")]

    def _own_figures(self) -> list[Figure]:
        defender, kind, found = self.defender, self.swing.kind, []
        for entry, step in zip(defender.own_dr_against(kind), defender.own_dr_steps(kind), strict=False):
            shown = Figure("Own DR", entry.printed.removeprefix("DR "), (Term("own DR", entry.amount),))
            if not step.amount:
                shown = shown._replace(remark=step.label.partition(" is ")[2], standing="bypassed")
            elif kind.is_physical or kind.physical_types:
                shown = shown._replace(standing="applies")
            found.append(shown)
        return found + defender.game.own_figures(defender.creature, kind)

    def _feat_figures(self) -> list[Figure]:
        swing, found = self.swing, []
        if swing.feats_to_hit and self.target:
            found.append(figure(swing.bonus, "{:+}", f"and {self._die.bonus_dice}" if self._die.bonus_dice else ""))
        riders = [
            f"{spoken(rider.dice)} for {rider.name}" for rider in swing.weapon.riders if rider.name == "Vital Strike"
        ]
        if swing.feats_to_damage or riders:
            printed = swing.weapon.main.constant - sum(term.value for term in swing.feats_to_damage)
            bonus = derive("Damage", Term("damage bonus", printed), *swing.feats_to_damage)
            found.append(figure(bonus, str(spoken(swing.weapon.main)), "".join(f"and {rider}" for rider in riders)))
        return found
