"""Colours, fonts and icons. The application's palette says which theme is on."""

import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Template

import qtawesome
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QAbstractButton, QApplication

from amem_desktop.system.resources import resource_path

# Positions in `Colors.swatches`: the hues, a neutral one, and a ramp from old to new.
HUES = NEUTRAL = 10
FIRST_AGE = NEUTRAL + 1
AGES = 5


@dataclass(frozen=True)
class Colors:
    canvas: str
    panel: str
    raised: str
    hover: str
    border: str
    text: str
    secondary: str
    faint: str
    selection: str
    selection_wash: str
    on_selection: str
    model: str
    model_wash: str
    error: str
    error_wash: str
    success: str
    hues: tuple[str, ...]
    neutral: str
    ages: tuple[str, ...]
    relevance: tuple[str, ...]  # from 0 to 1

    @property
    def swatches(self) -> tuple[str, ...]:
        return *self.hues, self.neutral, *self.ages


DARK = Colors(
    canvas="#0F1218",
    panel="#171B22",
    raised="#1E232C",
    hover="#262C37",
    border="#2B323E",
    text="#E6E9EF",
    secondary="#9AA4B2",
    faint="#5F6877",
    selection="#7AA2FF",
    selection_wash="#232F4A",
    on_selection="#0F1218",
    model="#F5B942",
    model_wash="#3A3019",
    error="#FF7B72",
    error_wash="#38201F",
    success="#74C98A",
    hues=(
        *("#6FA8DC", "#5FC2A8", "#E08E79", "#B294E0", "#A9C46C"),
        *("#E083AE", "#62C3D6", "#CDB088", "#8D93E8", "#74B97C"),
    ),
    neutral="#737D8D",
    ages=("#6A5FA8", "#4F86C0", "#3FAEB0", "#7FCB86", "#DDE27A"),
    relevance=("#1D2742", "#2F4F9C", "#3F93C4", "#6FD3B4", "#F1F0A2"),
)
LIGHT = Colors(
    canvas="#F6F7F9",
    panel="#FFFFFF",
    raised="#FFFFFF",
    hover="#ECEFF3",
    border="#DCE0E6",
    text="#1B2028",
    secondary="#5A6472",
    faint="#A3ABB7",
    selection="#2F5FD0",
    selection_wash="#E4EBFB",
    on_selection="#FFFFFF",
    model="#9A6200",
    model_wash="#FCEFD2",
    error="#C62F2F",
    error_wash="#FBE7E6",
    success="#237A3B",
    hues=(
        *("#3F7FBF", "#23957B", "#C8634B", "#8761C4", "#7A9A2E"),
        *("#C4548A", "#2596AD", "#9C7B4B", "#5C63CC", "#45914F"),
    ),
    neutral="#939CAA",
    ages=("#BDBF4F", "#62B072", "#2A9597", "#3869AB", "#4B3591"),
    relevance=("#DDE6F8", "#9FBDF0", "#4F93D6", "#2458B0", "#1B1F66"),
)
_KOREAN_FACES = ("Noto Sans CJK KR", "Apple SD Gothic Neo", "Malgun Gothic", "NanumGothic")
_ICON_PROPERTY = "themed_icon"


def colors() -> Colors:
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def system_colors() -> Colors:
    return LIGHT if QApplication.styleHints().colorScheme() == Qt.ColorScheme.Light else DARK


def apply(chosen: Colors) -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    if not application.styleSheet():
        application.setStyle("Fusion")
        application.setFont(_interface_font())
    application.setPalette(_palette(chosen))
    sheets = sorted(resource_path("styles").glob("*.qss"))
    template = Template("".join(sheet.read_text(encoding="utf-8") for sheet in sheets))
    application.setStyleSheet(template.safe_substitute(vars(chosen)))
    for widget in application.allWidgets():
        if isinstance(widget, QAbstractButton) and (named := widget.property(_ICON_PROPERTY)):
            set_icon(widget, *named.split())


def icon(name: str, color: str = "secondary") -> QIcon:
    """A Phosphor icon in the named colour of the theme."""
    return _icon(name, getattr(colors(), color), colors().faint)


@cache
def _icon(name: str, color: str, disabled: str) -> QIcon:
    """As pictures, since qtawesome's own icons run Python at every repaint."""
    drawn, made = _phosphor().icon(f"ph.{name}", color=color, color_disabled=disabled), QIcon()
    for mode, sizes in ((QIcon.Mode.Normal, (16, 32, 80)), (QIcon.Mode.Disabled, (16, 32))):
        for size in sizes:
            made.addPixmap(drawn.pixmap(QSize(size, size), 1.0, mode), mode)
    return made


@cache
def _phosphor() -> qtawesome.IconicFont:
    """`qtawesome.icon` would load eleven more fonts, which take 20 MB."""
    fonts = Path(qtawesome.__file__).with_name("fonts")
    glyphs, names = (next(fonts.glob(f"phosphor-*.{kind}")).name for kind in ("ttf", "json"))
    return qtawesome.IconicFont(("ph", glyphs, names))


def set_icon(button: QAbstractButton, name: str, color: str = "secondary") -> None:
    """An icon that follows the theme."""
    button.setProperty(_ICON_PROPERTY, f"{name} {color}")
    button.setIcon(icon(name, color))


def font(pixels: int, *, bold: bool = False) -> QFont:
    sized = QApplication.font()
    sized.setPixelSize(pixels)
    sized.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return sized


def translucent(color: str, alpha: float) -> QColor:
    result = QColor(color)
    result.setAlphaF(min(max(alpha, 0.0), 1.0))
    return result


def can_show_korean() -> bool:
    return bool(QFontDatabase.families(QFontDatabase.WritingSystem.Korean))


def _interface_font() -> QFont:
    system = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    installed = set(QFontDatabase.families())
    preferred = ["Inter"] if sys.platform == "linux" else []
    # The Korean face is named, since the Japanese and Chinese ones also claim Hangul.
    families = [*preferred, system.family(), *_KOREAN_FACES]
    system.setFamilies([name for name in families if name in installed or name == system.family()])
    system.setPixelSize(13)
    return system


def _palette(theme: Colors) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.panel))
    for roles, color in (
        ((role.Window, role.Button), theme.panel),
        ((role.Base, role.AlternateBase), theme.canvas),
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), theme.text),
        ((role.PlaceholderText,), theme.secondary),
        ((role.Highlight, role.Link, role.Accent), theme.selection),
        ((role.HighlightedText,), theme.on_selection),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    return palette
