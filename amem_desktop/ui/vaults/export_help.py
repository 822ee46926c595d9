"""Where each service keeps its export."""

from PySide6.QtWidgets import QGridLayout, QWidget

from amem_desktop.ui.dialogs.dialog import Dialog
from amem_desktop.ui.language import tr
from amem_desktop.ui.widgets.basics import label

_STEPS = {
    "ChatGPT": tr("Settings → Data controls → Export data. A link to a zip comes by email."),
    "Claude": tr("Settings → Privacy → Export data. A link to a zip comes by email."),
    "Gemini": tr("In Google Takeout, choose My Activity, and in that only Gemini Apps."),
    "Grok, DeepSeek": tr("Settings → Data → Export. You get a zip."),
    tr("KakaoTalk"): tr(
        "In a chat, open the menu → Settings → Export messages, and choose text only."
    ),
    "WhatsApp": tr("In a chat, open the menu or tap its name → Export chat."),
    "Telegram": tr("In Telegram Desktop, a chat's menu → Export chat history, as JSON."),
    "LINE": tr("On a phone, open a chat's menu → Settings → Export chat history."),
    "Messenger, Instagram": tr("In the Accounts Center, download your messages as JSON."),
    "Signal, iMessage": tr("Use the program signal-export, or imessage-exporter with -f txt."),
    tr("Mail, meetings"): tr("Import an mbox file, or a transcript from Teams, Zoom or Otter."),
    "Slack": tr("An admin of the workspace exports it under Settings → Import/Export data."),
    "Discord": tr("Export channels as JSON with the program DiscordChatExporter."),
    "Claude Code, Codex": tr("Import the folder ~/.claude/projects or ~/.codex/sessions."),
    "Open WebUI, LM Studio": tr("Export the chats as JSON, or import ~/.lmstudio/conversations."),
    "Obsidian": tr("Import the folder of your notes."),
}


def export_help(parent: QWidget) -> Dialog:
    grid = QGridLayout()
    grid.setHorizontalSpacing(20)
    grid.setVerticalSpacing(10)
    grid.setColumnStretch(1, 1)
    for line, (service, steps) in enumerate(_STEPS.items()):
        grid.addWidget(label(service, "strong"), line, 0)
        grid.addWidget(label(steps), line, 1)
    hint = label(tr("Drop what you get on this window. A zip need not be unpacked."), "secondary")
    return Dialog(parent, tr("How to get an export"), grid, hint, width=760)
