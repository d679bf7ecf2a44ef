"""Text quests and branching stories for agents. The `fabula` binary holds all of a game's state."""

from importlib import import_module as _import_module
from importlib.util import find_spec as _find_spec

from fabula._bridge import BridgeError
from fabula._env import QMEnv
from fabula._guards import lint, reconcile
from fabula._observation import Choice, Observation, format_debug_state, format_screen

__all__ = [
    "BridgeError",
    "Choice",
    "Observation",
    "QMEnv",
    "format_debug_state",
    "format_screen",
    "lint",
    "reconcile",
]

if _find_spec("gymnasium"):
    _import_module("fabula.gym")  # registers fabula/Quest-v0
