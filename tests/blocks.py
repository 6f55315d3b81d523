"""Stat blocks of our own making, for the tests of the page."""

MARSH_BRUTE = """Marsh Brute CR 3
CE Large humanoid (giant)
AC 17, touch 8, flat-footed 17 (+4 armor, \u20131 Dex, +5 natural, \u20131 size)
hp 33 (4d8+15)
Fort +6, Ref +0, Will +3
Melee maul +8 (2d8+6 plus stench) or slam +7 (1d6+5)
Str 21, Dex 8, Con 15, Int 6, Wis 10, Cha 7
Base Atk +3; CMB +9; CMD 18
Gear hide armor, maul
"""

TOLL_KEEPER = """Toll Keeper
Medium humanoid (any race), any alignment
Armor Class 16 (chain shirt, shield)
Hit Points 19 (3d8 + 6)
Speed 30 ft.
STR DEX CON INT WIS CHA
13 (+1) 12 (+1) 14 (+2) 10 (+0) 11 (+0) 10 (+0)
Challenge 1/4 (50 XP)
Actions
Spear. Melee Weapon Attack: +3 to hit, reach 5 ft., one target. Hit: 4 (1d6 + 1) piercing damage.
"""
