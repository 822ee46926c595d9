"""Show the result of an import."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from amem_desktop.sources.records import ImportReceipt, Skipped
from amem_desktop.ui.dialogs.dialog import Dialog
from amem_desktop.ui.language import counted, local, tr
from amem_desktop.ui.widgets.basics import label

_MOST_LISTED = 2000
_NAMES = {
    "amem": tr("A-MEM log"),
    "archive": tr("A whole vault, with its notes and history"),
    "chatgpt": "ChatGPT",
    "claude_ai": "Claude.ai",
    "codex": "Codex CLI",
    "copilot_cli": "Copilot CLI",
    "csv": "CSV",
    "deepseek": "DeepSeek",
    "gemini_cli": "Gemini CLI",
    "imessage": "iMessage",
    "line": "LINE",
    "opencode": "OpenCode",
    "vscode_copilot": tr("Copilot in VS Code"),
    "kakaotalk": tr("KakaoTalk"),
    "lmstudio": "LM Studio",
    "locomo": "LoCoMo",
    "openai_messages": tr("OpenAI messages"),
    "openwebui": "Open WebUI",
    "sharegpt": "ShareGPT",
    "whatsapp": "WhatsApp",
}


def format_names(formats: str) -> str:
    return ", ".join(
        _NAMES.get(each, each.replace("_", " ").title()) for each in formats.split(", ")
    )


def summary(receipt: ImportReceipt) -> str:
    return tr(
        "Read {}: added {}",
        counted(receipt.conversations, "conversation"),
        counted(receipt.added, "turn"),
    ) + (tr(", {} already present.", f"{receipt.duplicates:,}") if receipt.duplicates else ".")


def show_skipped(parent: QWidget, title: str, lead: str, skipped: tuple[Skipped, ...]) -> None:
    lines = [f"{each.where}: {local(each.why)}" for each in skipped[:_MOST_LISTED]]
    listing = QPlainTextEdit("\n".join(lines), readOnly=True)
    listing.setAccessibleName(tr("Skipped"))
    listing.setProperty("role", "listing")
    first = (
        tr(" (the first {} lines are listed)", f"{_MOST_LISTED:,}")
        if len(skipped) > _MOST_LISTED
        else ""
    )
    total = sum(each.count for each in skipped)
    heading = label(tr("{} Skipped {}{}:", lead, f"{total:,}", first).strip(), wrap=True)
    Dialog(parent, title, heading, listing, width=640).open()
