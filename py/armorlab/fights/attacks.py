"""One attack in a fight: the extra damage that it spends uses on, the defender's reaction, and the wound."""

from bisect import bisect
from collections.abc import Sequence
from typing import Literal, cast

from armorlab.dice import spoken
from armorlab.document import Attack, Combatant
from armorlab.fights.entries import Attacked, Counted, Harm
from armorlab.fights.fight import DICE_AN_ATTACK, MAX_WORK, Fight
from armorlab.fights.fighters import Fighter, FightOption, ReadyReaction
from armorlab.fights.line_up import Conditions
from armorlab.fights.rollers import SeededRoller
from armorlab.fights.sampling import Pairing
from armorlab.fights.situation import Situation
from armorlab.fights.state import Track
from armorlab.fights.tactic import pick
from armorlab.models.attack import Extra
from armorlab.rules.contest import AttackRoll, Hit
from armorlab.rules.defender import FightFacts
from armorlab.rules.memory import Memory
from armorlab.rules.rolls import Changed, Noted
from armorlab.rules.strike import Blow, StunRoller, land
from armorlab.rules.swing import When, swing_of
from armorlab.rules.terms import Term
from armorlab.rules.turn_order import DOWN

DROPPED = "The odds count it as dropped here, as the damage has reached its hit points. The log goes on until it falls."

Protector = tuple[Fighter, Conditions]
Spending = tuple[tuple[int, When], ...]
"""The place of each conditional extra that an attack carries, and the hits that deal it."""


def attack_all(fight: Fight, track: Track, option: FightOption, targets: Sequence[Track]) -> None:
    """An area attack reaches all its targets at once, so what it does to one changes nothing for the others."""
    protectors, once_spent = [_protector(fight, target) for target in targets], track.once_spent
    fight.roller.new_attack(len(targets))
    any_spent = once_spent
    for target, protector in zip(targets, protectors, strict=True):
        track.once_spent = once_spent
        attack(fight, track, option, target, protector, len(targets) > 1)
        any_spent |= track.once_spent
    track.once_spent = any_spent
    fight.roller.new_attack(1)


def attack_plainly(fight: Fight, track: Track) -> None:
    """Make all the attacks of a plain fighter's turn, in a fight that keeps no log.

    Sampled fights spend their time here. It is a short cut for what `attack` does with a table at hand and nothing
    else to mind, and draws the same numbers: a day's log, which takes the long way, is that very day.
    """
    state, enemies, at_random = fight.state, track.enemies, track.targeting == "spread"
    track.target = track.cleared = target = None
    track.once_spent = False
    for option in track.fighter.usual.steps:
        if target is None or not target.in_fight:
            target = pick(state, track)
        memory, fighter = target.memory, target.fighter
        pairing = option.pairings.get(fighter.kind)
        table = pairing and pairing.tables.get(memory)
        if (
            not table
            or fighter.reactions
            or target.zone_of is not None
            or (track.once_spent or track.cleared or track.listed or target.listed or target.unready)
            or not (target.in_fight and target.shield_declared and target.has_reaction)
        ):
            attack(fight, track, option, target)
        else:
            hit, taken, nonlethal, after = blow = table.results[bisect(table.limits, fight.random())]
            state.work += DICE_AN_ATTACK
            if after != memory:
                _remember(fight, track, target, blow)
            if not taken:
                state.last_attack = state.round
                if hit.kind not in ("miss", "saved"):
                    state.last_hit = state.round
            else:
                state.last_attack = state.last_hit = state.last_harm = state.round
                if not nonlethal and target.hp - taken > target.nonlethal and not target.subdued:
                    target.hp -= taken
                else:
                    _wound(fight, option, target, hit, taken, nonlethal)
                    if target.held:
                        fight.end_stance_if_down(target)
        if at_random and track.target != target.who:
            track.target, track.luck = target.who, fight.roller.stream.uniform()
        if not enemies or state.work >= MAX_WORK:
            return


def attack(
    fight: Fight,
    track: Track,
    option: FightOption,
    target: Track,
    protector: Protector | None = None,
    is_shared: bool = False,
) -> None:
    """Make one attack on one creature."""
    state, fighter = fight.state, target.fighter
    memory = before = target.memory
    if track.once_spent or track.cleared:
        memory = Memory(*before[:5], track.once_spent, track.cleared.get(target.who, 0) if track.cleared else 0)
    if fight.logged:
        uses, health = (track.uses, target.uses), target.health
        _cast(fight, track, target, None)
    spending = _spending(fight, track, option, target) if option.extras else ()
    reactions, parry = _reactions(fight, track, option, target) if fighter.reactions else ((), 0)
    if target.zone_of is not None and not is_shared:
        protector = _protector(fight, target)

    key = fighter.kind
    is_marked = track.listed or target.listed or target.unready or not (target.in_fight and target.shield_declared)
    if is_marked or parry or spending or protector or not target.has_reaction:
        key = (key, track.listed, target.conditions, target.shield_declared, target.ward, parry, spending, protector)
    pairing = option.pairings.get(key)
    if pairing is None:
        pairing = option.pairings[key] = pair(fight, track, option, target, protector, spending, parry)
    table = pairing.tables.get(memory)
    if table is None or is_shared or fight.logged:
        rolled = None
        if spending and fight.logged and not fight.sampler:  # A smite is decided once the attack has hit.
            _cast(fight, track, target, protector)
            rolled = fight.roller.settle(pairing.defender.plan(pairing.swing, memory).contest.play)
            spending = _spending(fight, track, option, target, rolled)
            pairing = pair(fight, track, option, target, protector, spending, parry)
        blow = _play(fight, track, target, protector, pairing, memory, is_shared, rolled)
    else:
        blow = table.results[bisect(table.limits, fight.random())]
    hit, taken, nonlethal, after = blow

    state.work += DICE_AN_ATTACK
    if after != before:
        _remember(fight, track, target, blow)
    if reactions:
        taken, nonlethal = _react(fight, target, reactions, blow)
    if spending:
        _spend(track, option, spending, hit)
    if not taken:
        state.last_attack = state.round
        if hit.kind not in ("miss", "saved"):
            state.last_hit = state.round
    else:
        state.last_attack = state.last_hit = state.last_harm = state.round
    if not nonlethal and target.hp - taken > target.nonlethal and not target.subdued:
        target.hp -= taken
    else:
        _wound(fight, option, target, hit, taken, nonlethal)
    if fight.logged:
        harm = Harm(fighter.name, health, target.health, target.standing)
        fight.record(_entry(fight, track, target, pairing, Blow(hit, taken, nonlethal, before), uses, harm))
    if target.held:
        fight.end_stance_if_down(target)


def pair(
    fight: Fight,
    track: Track,
    option: FightOption,
    target: Track,
    protector: Protector | None = None,
    spending: Spending = (),
    parry: int = 0,
) -> Pairing:
    """Make an attack ready against a defender, as both now stand."""
    line_up, made, creature = fight.line_up, cast(Attack, option.attack), target.fighter.creature
    ally = protector and _having(protector[0].creature, protector[1])
    fight_facts = FightFacts(target.shield_declared, ally, target.ward, parry, creature.regeneration is not None)
    defender = line_up.rules.defending(_having(creature, target.conditions), fight_facts)
    once = line_up.in_day or any(made.extra[place].once for place, _ in spending)
    attacker = _having(option.creature, track.conditions)
    swing = swing_of(fight.game, attacker, made, first=option.leads, spending=dict(spending), once=once)
    roll = defender.plan(swing, defender.counters.fresh).contest.roll
    in_tick = bool(protector) or (target.fighter.declares_shield and target.shield_declared)
    return Pairing(defender, swing, defender.rolls_to_hit(swing.kind), isinstance(roll, AttackRoll), in_tick)


def usual_pairing(fight: Fight, track: Track, option: FightOption, target: Track) -> Pairing:
    """Give the attack against the defender, with no extra that spends and no reaction."""
    protector = _protector(fight, target)
    key = ("usual", target.fighter.kind, track.conditions, target.conditions, target.shield_declared, protector)
    if key not in option.pairings:
        option.pairings[key] = pair(fight, track, option, target, protector)
    return option.pairings[key]


def _having(creature: Combatant, conditions: Conditions) -> Combatant:
    return creature.model_copy(update={"conditions": list(conditions)})


def _protector(fight: Fight, target: Track) -> Protector | None:
    if target.zone_of is None:
        return None
    ally = fight.state.tracks[target.zone_of]
    return (ally.fighter, ally.conditions) if ally.fighter.has_zone and ally.in_fight and ally.shield_declared else None


def _cast(fight: Fight, track: Track, target: Track, protector: Protector | None) -> None:
    fight.roller.cast(track.fighter.name, target.fighter.name, protector[0].name if protector else "")


def _play(
    fight: Fight,
    track: Track,
    target: Track,
    protector: Protector | None,
    pairing: Pairing,
    memory: Memory,
    is_shared: bool,
    rolled: Hit | None,
) -> Blow:
    """Play an attack with the fight's roller: what is not yet `rolled`, or what the sampler has no table for."""
    roller, sampler, drawn = fight.roller, fight.sampler, fight.roller.stream.drawn

    def stun_roller(dice: SeededRoller) -> StunRoller:
        return lambda taken, nonlethal: dice.aside() if _would_be_down(fight, target, taken, nonlethal) else dice

    _cast(fight, track, target, protector)
    if sampler:
        blow = sampler.strike(pairing, memory, roller, stun_roller, is_shared)
    else:
        contest, damage = pairing.defender.plan(pairing.swing, memory)
        blow = land(damage, rolled or roller.settle(contest.play), pairing.swing, memory, roller, stun_roller(roller))
    fight.state.work += max(0, roller.stream.drawn - drawn - DICE_AN_ATTACK)
    return blow


def _would_be_down(fight: Fight, target: Track, taken: int, nonlethal: int) -> bool:
    if not nonlethal and target.hp - taken > target.nonlethal and not target.subdued:
        return False
    creature, wounds = target.fighter.creature, fight.wounds
    return wounds.standing(creature, wounds.wound(creature, target.health, taken - nonlethal, nonlethal)) in DOWN


def _remember(fight: Fight, track: Track, target: Track, blow: Blow) -> None:
    """Keep what the attack has changed: with the defender, or for this turn with the attacker."""
    after = blow.memory
    if after.once_spent or after.cleared:
        track.once_spent |= after.once_spent
        if after.cleared:
            track.cleared = {**(track.cleared or {}), target.who: after.cleared}
        after = Memory(*after[:5])
    if after.stunned and not target.memory.stunned:
        if _would_be_down(fight, target, blow.taken, blow.nonlethal):
            after = after._replace(stunned=False)
        else:
            target.stunned_by, fight.state.has_stuns = track.who, True
    target.memory = after


def _wound(fight: Fight, option: FightOption, target: Track, hit: Hit, taken: int, nonlethal: int) -> None:
    dying = not target.in_fight and fight.state.line_up.dying[target.fighter.side]
    if dying and target.standing in ("dying", "stable") and hit.kind in ("hit", "critical"):
        made = cast(Attack, option.attack)
        dying.hit_while_down(fight, target, in_melee=made.bonus is not None and not made.ranged)
    fight.hurt(target, taken - nonlethal, nonlethal)


# Extra damage that spends a use


def _spending(fight: Fight, track: Track, option: FightOption, target: Track, hit: Hit | None = None) -> Spending:
    """Give the extras that the attack carries. Once the `hit` is known, the attacker may keep a use back."""
    situation, left = Situation(fight.state, track, target.hp - target.nonlethal), list(track.uses)
    found: list[tuple[int, When]] = []
    for place, use, when in option.extras:
        extra = cast(Attack, option.attack).extra[place]
        if (extra.once and track.once_spent) or (use is not None and not left[use]):
            continue
        plain = critical = 1
        if when:
            situation.left, situation.critical = 0 if use is None else left[use], 0
            plain, situation.critical = when(situation), 1
            critical = when(situation)
        if not (plain or critical):
            continue
        hits: When = "always" if plain and critical else "plain" if plain else "critical"
        if use is not None:
            if hit and _deals(hit, extra, hits) and not fight.roller.choose("attacker", _offer(extra)):
                continue
            left[use] -= 1
        found.append((place, hits))
    return tuple(found)


def _offer(extra: Extra) -> str:
    return f"Spend one of its {extra.spends} for {spoken(extra.damage)} {extra.type} damage?"


def _deals(hit: Hit, extra: Extra, hits: When) -> bool:
    if not (hit.counts or hit.kind in ("hit", "critical")):
        return False
    return hits != ("plain" if hit.kind == "critical" else "critical") and (hit.precise or extra.type != "precision")


def _spend(track: Track, option: FightOption, spending: Spending, hit: Hit) -> None:
    chosen = dict(spending)
    for place, use, _ in option.extras:
        if use is not None and place in chosen and _deals(hit, cast(Attack, option.attack).extra[place], chosen[place]):
            track.spend(use)


# Reactions


def _reactions(fight: Fight, track: Track, option: FightOption, target: Track) -> tuple[Sequence[ReadyReaction], int]:
    """Give the reactions that may answer an attack once it is rolled, and the most that one adds to the defense."""
    if not (target.has_reaction and target.in_fight) or target.hindrance:
        return (), 0
    ready = [one for one in target.fighter.reactions if one.use is None or target.uses[one.use]]
    if not ready or not (pairing := usual_pairing(fight, track, option, target)).has_attack_roll:
        return (), 0
    if pairing.can_be_parried:
        parry = 0
        for one in ready:
            if one.reaction.percent:  # It applies to any hit that matters, so no later one is reached.
                break
            parry = max(parry, one.reaction.defense)
        return ready, parry
    for one in ready:
        if one.reaction.percent:
            break
        if _agrees(fight, one):
            _take(fight, target, one)
            return (), 0
    return ready, 0


def _react(fight: Fight, target: Track, reactions: Sequence[ReadyReaction], blow: Blow) -> tuple[int, int]:
    """Take the first reaction that applies to a blow, and give the damage that is left, and its nonlethal part."""
    hit, taken, nonlethal, _ = blow
    for one in reactions:
        reaction = one.reaction
        if hit.parried and reaction.defense > hit.margin:
            _take(fight, target, one)
            break
        if taken and reaction.percent and _agrees(fight, one):
            _take(fight, target, one)
            left = taken * (100 - reaction.percent) // 100
            fight.roller.tell(Changed(f"{reaction.label} takes off {reaction.percent}%", taken, left))
            return left, nonlethal * left // taken
    return taken, nonlethal


def _agrees(fight: Fight, ready: ReadyReaction) -> bool:
    return not fight.logged or fight.roller.choose("defender", f"Use {ready.reaction.label}?")


def _take(fight: Fight, target: Track, ready: ReadyReaction) -> None:
    reaction, use = ready
    target.has_reaction = False
    if use is not None:
        target.spend(use)
    if reaction.defense:
        target.ward = Term(reaction.label, reaction.defense)
        if fight.logged:
            fight.roller.tell(Noted(f"{reaction.label} adds {reaction.defense} to its defense until its next turn."))


# The log


def uses_changed(track: Track, before: Sequence[int]) -> list[Counted]:
    each = zip(track.fighter.uses, before, track.uses, strict=True)
    return [Counted(use.label, had, left) for use, had, left in each if left != had]


def _entry(
    fight: Fight,
    track: Track,
    target: Track,
    pairing: Pairing,
    blow: Blow,
    uses: tuple[Sequence[int], Sequence[int]],
    harm: Harm,
) -> Attacked:
    """The blow holds the memory from before the attack, and `uses` what the attacker and the defender had then."""
    (hit, taken, nonlethal, before), counters, after = blow, target.fighter.counters, target.memory
    each = zip(counters.each, before.counters, after.counters, strict=True)
    changed = [Counted(counter.label, had, left) for counter, had, left in each if left != had]
    if counters.blocks and hit.spends_block:
        changed.append(Counted(counters.blocks.label, before.blocks, after.blocks))
    outcome: Literal["absorbed"] | None = "absorbed" if hit.kind in ("hit", "critical") and not taken else None
    return Attacked(
        track.fighter.name,
        pairing.swing.attack.label,
        fight.roller.take_details(),
        outcome or hit.kind,
        pairing.defender.miss_word if hit.kind == "miss" else outcome or hit.kind,
        taken,
        nonlethal,
        harm,
        after.stunned and not before.stunned,
        (*changed, *uses_changed(track, uses[0]), *uses_changed(target, uses[1])),
        DROPPED if fight.line_up.one_sided and _drops_standing(harm) else "",
    )


def _drops_standing(harm: Harm) -> bool:
    before, after = harm.before, harm.after
    return before.hp > before.nonlethal and after.hp <= after.nonlethal and harm.standing not in DOWN
