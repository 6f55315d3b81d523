"""The user's things in a browser's storage. What cannot be read is never overwritten or removed."""

import json
import os
from collections.abc import MutableMapping
from typing import NamedTuple

from armorlab.document import Combatant, compact
from armorlab.models.problems import explain
from armorlab.saved.formats import MAX_ROSTER, Export, KeptCreature, WorkInHand, scenario_of
from armorlab.saved.reading import read_json

WORK = "armorlab:work"
# A key for each creature, so that two tabs never write over each other's roster.
CREATURE = "armorlab:creature:"
SET_ASIDE = "armorlab:unreadable:"


class StorageError(ValueError):
    """Storage is full or blocked."""


class Roster(NamedTuple):
    creatures: list[KeptCreature]
    unreadable: dict[str, str]
    """The reason, by storage key."""


def _new_id() -> str:
    return os.urandom(8).hex()


def _read_work(text: str) -> WorkInHand:
    work = WorkInHand.model_validate(read_json(text.encode(errors="replace")))
    scenario_of(work)
    return work


def _kept_json(kept: KeptCreature) -> str:
    return json.dumps(compact(kept))


class Shelf:
    def __init__(self, storage: MutableMapping[str, str]) -> None:
        self._storage = storage
        self._last_work: str | None = None

    def load_work(self) -> WorkInHand | None:
        text = self._storage.get(WORK)
        if text is None:
            return None
        work = _read_work(text)
        self._last_work = text
        return work

    def save_work(self, work: WorkInHand) -> None:
        stored = self._storage.get(WORK)
        if stored is not None and stored != self._last_work:  # Another tab, or another release, wrote it.
            try:
                _read_work(stored)
            except ValueError:
                self._set_aside(stored)
        text = json.dumps(compact(work))
        self._storage[WORK] = text
        self._last_work = text

    def save_changes(self, work: WorkInHand, since: WorkInHand) -> None:
        """Of a part that has not changed, the stored one stays: another tab may have carried on with that fight."""
        try:
            stored = self.load_work()
        except ValueError:
            stored = None
        if stored:
            untouched = {name for name in stored.panels if work.panels.get(name, {}) == since.panels.get(name, {})}
            newer: dict[str, object] = {"panels": work.panels | {name: stored.panels[name] for name in untouched}}
            if work.draft == since.draft:
                newer |= {"draft": stored.draft, "scenario": stored.scenario}
            work = work.model_copy(update=newer)
        self.save_work(work)

    def forget_work(self) -> None:
        self._storage.pop(WORK, None)

    def _set_aside(self, text: str) -> None:
        if text not in (self._storage[key] for key in self._keys(SET_ASIDE)):
            self._storage[SET_ASIDE + _new_id()] = text

    def _keys(self, prefix: str) -> list[str]:
        return [key for key in self._storage if key.startswith(prefix)]

    def roster(self) -> Roster:
        creatures, unreadable = [], {}
        for key in self._keys(CREATURE):
            try:
                creatures.append(KeptCreature.model_validate(read_json(self._storage[key].encode(errors="replace"))))
            except ValueError as error:
                unreadable[key] = explain(error, most=1)
        return Roster(sorted(creatures, key=lambda kept: (kept.combatant.name.casefold(), kept.id)), unreadable)

    def find(self, identifier: str) -> KeptCreature:
        found = next((kept for kept in self.roster().creatures if kept.id == identifier), None)
        if found is None:
            raise ValueError("that creature is no longer in the roster; another tab may have deleted it")
        return found

    def keep(self, combatant: Combatant) -> KeptCreature:
        if len(self._keys(CREATURE)) >= MAX_ROSTER:
            raise ValueError(f"a roster holds at most {MAX_ROSTER:,} creatures; delete some first")
        kept = KeptCreature(id=_new_id(), combatant=combatant)
        self.put(kept)
        return kept

    def put(self, kept: KeptCreature) -> None:
        self._storage[CREATURE + kept.id] = _kept_json(kept)

    def remove(self, kept: KeptCreature) -> None:
        self._storage.pop(CREATURE + kept.id, None)

    def unreadable(self) -> dict[str, str]:
        """Stored text that this release cannot read, by key."""
        keys = [*self._keys(SET_ASIDE), *self.roster().unreadable]
        try:
            self.load_work()
        except ValueError:
            keys.append(WORK)
        return {key: self._storage[key] for key in keys}

    def export(self, work: WorkInHand) -> Export:
        return Export(kind="armorlab-export", roster=self.roster().creatures, work=work, unreadable=self.unreadable())

    def take_in(self, export: Export) -> list[KeptCreature]:
        """Add the creatures that the roster lacks, all or none, and return them."""
        present = {kept.combatant.model_dump_json() for kept in self.roster().creatures}
        added: list[KeptCreature] = []
        try:
            for kept in export.roster:
                if kept.combatant.model_dump_json() not in present:
                    added.append(self.keep(kept.combatant))
            for text in export.unreadable.values():
                self._set_aside(text)
        except ValueError:
            for kept in added:
                self.remove(kept)
            raise
        return added
