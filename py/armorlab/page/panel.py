"""A panel is one part of the page that draws itself and handles its own buttons.

`armorlab.page.<name>` defines `PANEL`, which is imported and made on first use. An element with
`data-action="<name>.<method>"` calls its `on_<method>(action)`, plain or async: a button on a click, a form on submit,
and any other control on input. A ValueError from there, or from `show`, is shown to the user.

Controls with `data-path` need no panel: they edit the scenario's draft, and the open view is shown again.
"""

from collections.abc import Callable, Generator
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from armorlab.page import dom

if TYPE_CHECKING:
    from armorlab.page.app import App

T = TypeVar("T")
Piece = TypeVar("Piece")
SLICE_SECONDS = 0.04


class Action(NamedTuple):
    arg: str
    """The element's `data-arg`."""
    values: dict[str, str]
    """The named controls of the form around it, or just the control itself."""
    file: bytes
    """What a file input was given."""


class Panel:
    def __init__(self, app: "App", name: str) -> None:
        self.app = app
        self.name = name

    @property
    def state(self) -> dict[str, Any]:
        """JSON data that survives a reload and goes into exports. Call `app.save()` after changing it.

        It is another dict after an import or on opening a link, and it comes from storage: check what you read.
        """
        return self.app.panel_states.setdefault(self.name, {})

    @property
    def shows_form(self) -> bool:
        """Whether the attacker and the defender stand beside this view."""
        return False

    async def show(self) -> None:
        """Draw a view into the region `view`, from `app.scenario`, the last valid one.

        It is called when the view opens, when the draft changes and on `app.refresh()`. Each of those cancels the
        call before, so stale results never replace newer ones.
        """


async def sliced(work: Generator[Piece, None, T], on_pause: Callable[[Piece], None] | None = None) -> T:
    """Run long work without freezing the page. `on_pause` gets what it last yielded, to show progress."""
    deadline = perf_counter() + SLICE_SECONDS
    try:
        while True:
            piece = next(work)
            if perf_counter() > deadline:
                if on_pause:
                    on_pause(piece)
                await dom.breathe()
                deadline = perf_counter() + SLICE_SECONDS
    except StopIteration as done:
        result: T = done.value
        return result
