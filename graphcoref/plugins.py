"""Runs a user's Python file, so that the components in it are registered."""

import importlib.util
import sys
import traceback
from pathlib import Path
from types import ModuleType

from graphcoref.errors import ConfigError, GraphcorefError


def load_plugin(path: str | Path) -> ModuleType:
    """Imports a file as a module named after it. A file that is already imported is not run again.

    This runs the file's code. Only a user's own request leads here, never a model or a config.
    """
    file = Path(path).resolve()
    if file.suffix != ".py" or not file.is_file():
        raise ConfigError(f"{path}: no such plugin. Give the path of a Python file, ending in .py.")
    name = file.stem.replace(".", "_")
    origin = _origin(name)
    if origin is not None and Path(origin).resolve() != file:
        raise ConfigError(f'{path}: another module is already called "{name}". Rename the file.')
    if name in sys.modules:
        return sys.modules[name]

    specification = importlib.util.spec_from_file_location(name, file)
    assert specification is not None and specification.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(specification)
    try:
        # The plugin may start with `import dgl`, which on DGL 2 works only after this module.
        importlib.import_module("graphcoref.graphs.library")
        specification.loader.exec_module(module)
    except Exception as error:  # the user's code can raise anything
        del sys.modules[name]
        if isinstance(error, GraphcorefError):
            raise
        raise ConfigError(
            f"{path}{_line(error, file)}: the plugin fails with {type(error).__name__}: "
            f"{getattr(error, 'msg', error)}. Mend it there."
        ) from error
    return module


def _origin(name: str) -> str | None:
    """Where `import name` would lead. A plugin must not stand in for that module."""
    if name in sys.modules:
        return getattr(sys.modules[name], "__file__", None) or name
    found = importlib.util.find_spec(name)
    return found.origin if found else None


def _line(error: Exception, file: Path) -> str:
    frames: list[traceback.FrameSummary | SyntaxError] = [
        *traceback.extract_tb(error.__traceback__)
    ]
    frames += [error] if isinstance(error, SyntaxError) else []
    lines = [frame.lineno for frame in frames if frame.filename == str(file)]
    return f", line {lines[-1]}" if lines else ""
