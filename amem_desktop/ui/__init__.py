"""The window. It only draws: all else happens in the engine, reached through one bridge."""

import os

# Both would pick another Qt binding if one were installed.
os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
os.environ["QT_API"] = "pyside6"
