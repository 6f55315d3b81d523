"""Importing a file, and using the versions that were put aside."""

from armorlab.models.problems import explain
from armorlab.ui.backup import view as backup_view
from armorlab.ui.backup.actions import BringBack, Discard, ImportFile, KeepBeside, LeaveAside, OpenImported
from armorlab.ui.page import dom, messages
from armorlab.ui.page.panel import Panel, handles, sliced
from armorlab.ui.widgets.basic import button, dialog
from armorlab.ui.widgets.navigation import VIEWS, Undo
from armorlab.work import intake, transfer
from armorlab.work.kinds import ASIDE, kind_named
from armorlab.work.saved.recognizing import is_our_own
from armorlab.work.tab import PAGE
from armorlab.work.workspace import Workspace


class BackupPanel(Panel):
    _imported = intake.Intake()

    @property
    def _own(self) -> Workspace:
        return self.app.work.own

    @handles(ImportFile)
    async def import_file(self, action: ImportFile) -> None:
        await self.open_file(action.file, action.values["file"])

    async def open_file(self, data: bytes, name: str) -> None:
        try:
            if not is_our_own(data):
                await (await self.app.load("convert_paste")).take(data, name)
                return
            contents = await sliced(transfer.read_file(data), lambda _: messages.tell("Reading the file…"))
            with self.app.change("") as step:
                self._imported = transfer.import_contents(self._own, contents)
                step.name = backup_view.imported(self._imported)
        except ValueError as error:
            raise ValueError(f"nothing was imported: {explain(error, most=3)}") from None
        if self._imported.waiting:
            dom.open_dialog(dialog("Import", backup_view.open_question(self._imported, contents.opens)))
            messages.tell(step.name, button("Undo", Undo(), kind="quiet") if step.changes else None)
        elif contents.opens:
            self.open_imported(OpenImported())

    @handles(OpenImported)
    def open_imported(self, _action: OpenImported) -> None:
        self._leave_link()
        dom.close_dialog()
        with self.app.change("") as step:
            intake.open_work(self._own, self._imported, "yours before an import")
            step.name = f"Opened the imported work. {backup_view.displaced(self._imported)}".strip()
        if (view := str(self._imported.settings.get(PAGE, {}).get("view"))) in VIEWS:
            self.app.open_view(view)

    @handles(BringBack)
    def bring_back(self, action: BringBack) -> None:
        self._leave_link()
        with self.app.change(f"Brought back the other {self._noun(action.aside)}."):
            intake.bring_back(self._own, action.aside, "in use before")

    @handles(KeepBeside)
    def keep_beside(self, action: KeepBeside) -> None:
        with self.app.change(f"Kept both versions of the {self._noun(action.aside)}."):
            intake.keep_both(self._own, action.aside)

    @handles(LeaveAside)
    def leave_aside(self, action: LeaveAside) -> None:
        if aside := self._own.store.get(ASIDE, action.aside):
            self._own.store.put(ASIDE, aside | {"seen": True}, action.aside)
        self.app.draw_frame()

    @handles(Discard)
    def discard(self, action: Discard) -> None:
        with self.app.change("Discarded a version that was put aside."):
            self._own.store.delete(ASIDE, action.aside)
        dom.focus("dialog-message")

    def _noun(self, aside: str) -> str:
        return kind_named(intake.aside_item(self._own, aside).kind).noun

    def _leave_link(self) -> None:
        if self.app.work.link:
            self.app.open_link("")


PANEL = BackupPanel
