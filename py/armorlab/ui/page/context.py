"""The page as its panels see it: the user's work, and the ways to change it and to speak to the user."""

from collections.abc import Callable, Coroutine, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from armorlab.document import Combatant, Scenario
from armorlab.models.base import Model
from armorlab.support.text import capitalized
from armorlab.ui.page import dom, messages, tasks
from armorlab.ui.widgets.basic import button
from armorlab.ui.widgets.html import Content
from armorlab.ui.widgets.navigation import HOME, Undo
from armorlab.ui.widgets.wording import name_or
from armorlab.work.collection import Collection
from armorlab.work.draft import Draft, to_draft
from armorlab.work.form_state import FormState
from armorlab.work.history import Transaction
from armorlab.work.house_rules import HouseRules
from armorlab.work.kinds import CREATURE, Kind
from armorlab.work.store import Store
from armorlab.work.tab import Work

if TYPE_CHECKING:
    from armorlab.statblocks import Reading

M = TypeVar("M", bound=Model)
P = TypeVar("P")


class Picked(NamedTuple):
    creature: Combatant
    source: Literal["roster", "card", "preset", "bestiary", "build", "paste", "blank"]
    id: str = ""
    level: int = 0
    """A build's."""
    reading: "Reading | None" = None


class Page:
    """`ui.shell.app.App` supplies what draws, and what loads panels."""

    def __init__(self, work: Work) -> None:
        self.work = work
        self.view = HOME
        self.banner: Content = None
        """Shown above the view until the form changes."""
        self._note: tuple[object, Content] | None = None
        self.redraw_dialog: Callable[[], None] | None = None
        """For a dialog that lists records. It is called when they may have changed."""

    # Reading

    @property
    def draft(self) -> Draft:
        return self.work.workspace.draft

    @property
    def scenario(self) -> Scenario:
        """The last one that was valid."""
        return self.work.workspace.scenario

    @property
    def problems(self) -> dict[str, str]:
        return self.work.workspace.problems

    @property
    def form_state(self) -> FormState:
        return FormState(self.draft, self.scenario, self.problems)

    @property
    def store(self) -> Store:
        return self.work.workspace.store

    @property
    def rules(self) -> HouseRules:
        return self.work.workspace.rules

    @property
    def roster(self) -> Collection[Combatant]:
        return self.work.roster

    def collection(self, kind: Kind, model: type[M]) -> Collection[M]:
        return self.work.workspace.collection(kind, model)

    def settings(self, view: str) -> Mapping[str, Any]:
        """They come from storage or a link: check what you read."""
        return self.work.workspace.settings(view)

    # A note on what is shown

    def annotate(self, note: Content) -> None:
        """Show a note above the view, until the user leaves it or changes what it shows."""
        self._note = self._subject(), note

    def current_note(self) -> Content:
        if self._note and self._note[0] != self._subject():
            self._note = None
        return self._note and self._note[1]

    def _subject(self) -> object:
        return self.work.link, self.view, self.draft, self.scenario, dict(self.settings(self.view))

    # Changing

    def remember(self, view: str, /, **settings: Any) -> None:
        self.work.workspace.remember(view, **settings)

    @contextmanager
    def change(
        self, what: str, quiet: bool = False, typing: bool = False, reverse: Callable[[], None] | None = None
    ) -> Iterator[Transaction]:
        """One step for Undo, named by a sentence. Do not `await` inside it.

        Afterwards the view is shown again, and the user is told, unless it is `quiet`. With `typing` it is quiet, and
        continues the step before if that has the same name.
        """
        history = self.work.history
        with history.transaction(what, reverse, joins=typing) as transaction:
            yield transaction
        if history.is_open:
            return
        if quiet or typing:
            messages.clear()  # Its Undo would take back this step, and not the one that it names.
        else:
            undo = button("Undo", Undo(), kind="quiet") if transaction.changes else None
            messages.tell(self._outcome(transaction), undo)
        self.records_changed(at_once=typing)

    def _outcome(self, step: Transaction) -> str:
        """Saves first, so as not to claim what storage then refuses."""
        if not (trouble := self.save()):
            return step.name
        kept = [key for (_, kind, key), (_, after) in step.changes.items() if kind == CREATURE and after]
        stored = sum(self.work.own.store.is_stored(CREATURE, key) for key in kept)
        if stored == len(kept):
            return f"{step.name} {trouble}".strip()
        share = (
            f"Your roster had room for {stored:,} of {len(kept):,}." if stored else "Nothing was saved to your roster."
        )
        return f"{share} {trouble}"

    def edit(self, path: str, value: Any, at_once: bool = False) -> None:
        self.work.workspace.edit(path, value)
        self.banner = None
        if not self.work.history.is_open:
            self.refresh(at_once)

    def replace(self, draft: Draft, what: str) -> None:
        with self.change(what):
            self.work.workspace.replace(draft)
            self.banner = None

    def replace_at(self, path: str, value: Any, what: str) -> None:
        with self.change(what):
            self.edit(path, value)

    def remove_row(self, path: str, index: int, what: str) -> None:
        with self.change(what):
            self.work.workspace.remove_row(path, index)

    def swap_sides(self) -> None:
        # Swapping back takes along what was typed since, where reversing would leave it with the wrong creature.
        with self.change("Swapped sides.", reverse=self.work.workspace.swap_sides):
            self.work.workspace.swap_sides()
            self.banner = None

    def use_creature(self, role: str, creature: Combatant, origin: str = "") -> None:
        """`origin` is its id in the roster."""
        with self.change(f"{capitalized(name_or(creature, 'creature'))} is now the {role}."):
            self.edit(role, to_draft(creature))
            if origin:
                self.work.workspace.set_origin(role, origin)

    def records_changed(self, at_once: bool = False) -> None:
        if self.redraw_dialog and dom.dialog_is_open():
            self.redraw_dialog()
        self.refresh(at_once)

    # The user

    def copy(self, text: str | Coroutine[Any, Any, str], done: str) -> None:
        """Safari copies only within the click, so do not `await` first. Give long work as a coroutine."""
        copying = dom.copy(text)

        async def report() -> None:
            try:
                await copying
            except ValueError as error:
                messages.complain(error)
            else:
                messages.tell(done)

        tasks.run(report())

    async def pick(self, title: str, on_pick: Callable[[Picked], None]) -> None:
        """Let the user choose a creature: their own, a ready-made one, or one that they paste."""
        (await self.load("picker")).open(title, on_pick)

    async def pick_creature(self, title: str, on_pick: Callable[[Combatant], None]) -> None:
        await self.pick(title, lambda picked: on_pick(picked.creature))

    async def open_file(self, data: bytes, name: str = "") -> None:
        """Sends a file to its place: Armor Lab's own are imported, and creatures from elsewhere become cards."""
        await (await self.load("backup")).open_file(data, name)

    async def keep_creature(self, creature: Combatant) -> None:
        """Save it to the roster, asking first if that has a namesake."""
        (await self.load("roster")).keep(creature)

    def keep_creatures(self, creatures: Sequence[Combatant]) -> None:
        from armorlab.work.intake import keep_creatures  # The opening page does without it.

        with self.change("") as step:
            step.name = keep_creatures(self.work.own, creatures)

    # What the app supplies

    def save(self) -> str:
        """Saves now, and returns why that failed, if it did."""
        raise NotImplementedError

    def panel(self, kind: type[P]) -> P:
        """The page's one panel of this class."""
        raise NotImplementedError

    async def load(self, name: str) -> Any:
        """The panel of this name, which may have to be downloaded."""
        raise NotImplementedError

    def open_view(self, view: str) -> None:
        raise NotImplementedError

    def open_link(self, fragment: str) -> None:
        """An empty one opens the user's own work."""
        raise NotImplementedError

    def refresh(self, at_once: bool = False) -> None:
        """Show the open view again, dropping whatever it was still computing."""
        raise NotImplementedError

    def draw_frame(self) -> None:
        raise NotImplementedError
