"""blender -b --python in_blender.py -- MODULE...: builds and exports those models and levels."""
import importlib
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent))
for module in sys.argv[sys.argv.index("--") + 1:]:
    importlib.import_module(module).build()
