"""Turns a config's component into an object, checking its options first."""

import inspect
from collections.abc import Callable
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic.errors import PydanticUserError

from graphcoref.config.problems import complaint, place
from graphcoref.config.schema import Component
from graphcoref.errors import ConfigError, suggest
from graphcoref.registry import Registry


def build(registry: Registry, component: Component, *, where: str, **offered: Any) -> Any:
    """Constructs a component from its options, plus whichever of `offered` it asks for.

    `where` is the component's place in the config, for errors.
    """
    factory = registry.get(component.name, where=where)
    parameters = parameters_of(factory)
    arguments = {name: value for name, value in offered.items() if name in parameters}
    options = parameters.keys() - offered.keys()
    for name, value in (component.model_extra or {}).items():
        if name not in options:
            raise ConfigError(f'unknown key "{where}.{name}". {suggest(name, options)}')
        arguments[name] = _checked(value, parameters[name].annotation, f"{where}.{name}")
    for name, parameter in parameters.items():
        if name not in arguments and parameter.default is parameter.empty:
            raise ConfigError(f'{where}: "{component.name}" needs a value for "{name}".')
    return factory(**arguments)


def parameters_of(factory: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    """What a component's constructor takes by name."""
    return {
        name: parameter
        for name, parameter in inspect.signature(factory, eval_str=True).parameters.items()
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    }


def _checked(value: Any, annotation: Any, where: str) -> Any:
    if annotation is inspect.Parameter.empty:
        return value
    try:
        adapter = TypeAdapter(annotation)
    except PydanticUserError:
        adapter = TypeAdapter(annotation, config=ConfigDict(arbitrary_types_allowed=True))
    try:
        return adapter.validate_python(value)
    except ValidationError as error:
        problem = error.errors()[0]
        raise ConfigError(f"{place([where, *problem['loc']])}: {complaint(problem)}.") from None
