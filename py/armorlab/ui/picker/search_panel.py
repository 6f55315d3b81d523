"""Searching every source of creatures at once."""

from contextlib import suppress

from armorlab.catalog.bestiary import Game, monster, search_bestiary, seed_name
from armorlab.catalog.builds import builds, search_builds
from armorlab.catalog.presets import Preset, presets, search_presets
from armorlab.document import Combatant
from armorlab.document.combatant import ready_made
from armorlab.support.text import searchable
from armorlab.ui.form import creature_words
from armorlab.ui.page.context import Page, Picked
from armorlab.ui.page.runtime import seed_loaded
from armorlab.ui.picker.actions import ChooseCreature
from armorlab.ui.picker.view import CreatureGroup
from armorlab.work.draft import get
from armorlab.work.kinds import CARD

PAGE_ROWS = 12
USUAL_LEVEL = 5


class CreatureSearch:
    def __init__(self, app: Page) -> None:
        self._app = app
        self._baseline = app.scenario.baseline
        self._game: Game = "5e" if self._baseline == "fifth" else "pathfinder"

    async def ready(self) -> None:
        """Returns once a search will not hold up the page."""
        await seed_loaded(seed_name(self._game))

    def groups(self, query: str, most: int) -> list[CreatureGroup]:
        found = search_presets(query, self._baseline)
        at_home = self._presets("Presets", [one for one in found if one.baseline == self._baseline])
        own = [self._roster(query, most), self._cards(query, most), at_home]
        if not query.strip():  # The bestiary is fetched only once it is searched.
            return [
                *own,
                self._builds(query),
                CreatureGroup("Bestiary", [], "Type a name, a CR or a type to search it."),
            ]
        title = f"Presets for {'Pathfinder' if self._game == '5e' else '5e'}"
        others = self._presets(title, [one for one in found if one.baseline != self._baseline])
        return [*own, self._builds(query), self._bestiary(query, most), others]

    def picked(self, choice: ChooseCreature) -> Picked:
        match choice.source:
            case "roster":
                return Picked(self._app.roster[choice.id], "roster", choice.id)
            case "card":
                return Picked(self._card(choice.id), "card", choice.id)
            case "preset":
                preset = next(preset for preset in presets() if preset.name == choice.id)
                return Picked(Combatant.model_validate(preset.combatant), "preset", choice.id)
            case "bestiary":
                listed = ready_made(monster(choice.id).combatant)
                return Picked(Combatant.model_validate(listed), "bestiary", choice.id)
            case "build":
                built = ready_made(builds(self._baseline)[choice.id].at(choice.level))
                return Picked(Combatant.model_validate(built), "build", choice.id, choice.level)
        return Picked(Combatant.model_validate({"attacks": [{"bonus": 0}]}), "blank")

    def _roster(self, query: str, most: int) -> CreatureGroup:
        found = self._app.work.roster_index.search(query, most)
        return CreatureGroup("Your roster", self._own("roster", found.creatures), has_more=found.has_more)

    def _cards(self, query: str, most: int) -> CreatureGroup:
        store, words, found = self._app.store, searchable(query).split(), {}
        names = {key: searchable(str(get(store.get(CARD, key), "combatant.name") or "")) for key in store.ids(CARD)}
        keys = [key for key, name in names.items() if all(word in name for word in words)]
        for key in keys[:most]:
            with suppress(ValueError):  # Convert itself reports a damaged card.
                found[key] = self._card(key)
        return CreatureGroup("Your cards in Convert", self._own("card", found), has_more=len(keys) > most)

    def _card(self, key: str) -> Combatant:
        if (card := self._app.store.get(CARD, key)) is None:
            raise ValueError("that card is gone; another tab may have removed it")
        from armorlab.convert.card import Card  # A page with no cards starts without it.

        return Card.model_validate(card).kept

    def _presets(self, title: str, found: list[Preset]) -> CreatureGroup:
        entries = [(preset.name, preset.description, ChooseCreature("preset", preset.name)) for preset in found]
        sources = "; ".join(sorted({preset.source for preset in found}))
        return CreatureGroup(title, entries, sources and f"Sources: {sources}.")

    def _builds(self, query: str) -> CreatureGroup:
        entries = [
            (f"{build.name} {level}", f"{build.description} {build.assumes}", ChooseCreature("build", build.id, level))
            for build, level in search_builds(query, self._baseline, USUAL_LEVEL)
        ]
        return CreatureGroup("Characters", entries, "Type a level from 1 to 20 for any other." if entries else "")

    def _bestiary(self, query: str, most: int) -> CreatureGroup:
        found = search_bestiary(query, self._game)
        entries = [(one.name, one.description, ChooseCreature("bestiary", one.id)) for one in found[:most]]
        return CreatureGroup("Bestiary", entries, has_more=len(found) > most)

    def _own(self, source: str, found: dict[str, Combatant]) -> list[tuple[str, str, ChooseCreature]]:
        return [
            (creature_words.title(one), creature_words.in_brief(one, self._baseline), ChooseCreature(source, key))
            for key, one in found.items()
        ]
