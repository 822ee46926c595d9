"""The MCP clients that this computer has, each with a button that connects it."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from amem_desktop.system import mcp_clients
from amem_desktop.system.mcp_clients import Client, Connection
from amem_desktop.ui.dialogs.dialog import Dialog
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import Item, button, column, label, refill
from amem_desktop.ui.widgets.cards import two_line_card


class FoundClients(QWidget):
    def __init__(self, state: State, vault: Path) -> None:
        super().__init__()
        self._state, self._vault = state, vault
        self._cards = column(gap=6)
        self.setLayout(self._cards)

    def load(self) -> None:
        vault = self._vault
        self._state.bridge.call(
            lambda _: [mcp_clients.planned(each, vault) for each in mcp_clients.installed()],
            self._show,
            key="clients",
        )

    def _show(self, found: list[Connection]) -> None:
        none = label(tr("No MCP client was found on this computer."), "secondary")
        refill(self._cards, *([*map(self._card, found)] or [none]))

    def _card(self, connection: Connection) -> QWidget:
        client, controls = connection.client, list[Item]()
        if connection.change:
            controls.append(connect := button(tr("Connect…"), partial(self._confirm, connection)))
            connect.setAccessibleName(tr("Connect {}", client.name))
        elif not connection.problem:
            controls.append(label(tr("Connected"), "secondary"))
        return two_line_card(
            client.name, str(client.file), *controls, problem=local(connection.problem)
        )

    def _confirm(self, connection: Connection) -> None:
        client, change = connection.client, QPlainTextEdit(readOnly=True)
        change.setPlainText(connection.change)
        change.setAccessibleName(tr("The change"))
        change.setProperty("role", "code")
        change.setMinimumHeight(260)
        lead = tr("These lines change in {}. A copy of the file is kept beside it.", client.file)
        write = button(tr("Write it"), lambda: dialog.accept(), "primary")
        body = label(lead, "secondary", wrap=True), change
        title = tr("Connect {}", client.name)
        dialog: Dialog = Dialog(self.window(), title, *body, actions=(write,), width=680)
        dialog.accepted.connect(partial(self._connect, client))
        dialog.open()

    def _connect(self, client: Client) -> None:
        vault = self._vault
        work = partial(self._on_connected, client)
        self._state.bridge.call(lambda _: mcp_clients.connect(client, vault), work)

    def _on_connected(self, client: Client, copy: Path | None) -> None:
        self._state.message.emit(mcp_clients.connected_sentence(client, copy))
        self.load()
