"""Names for components, so that a YAML file can choose them and other packages can add more."""

import importlib
import pkgutil
from collections.abc import Callable, Sequence
from importlib.metadata import EntryPoint, entry_points
from typing import Any, TypeVar

from graphcoref.errors import ConfigError, suggest

Factory = TypeVar("Factory", bound=Callable[..., Any])


class Registry:
    """The implementations of one interface. Nothing is imported until a name is looked up."""

    def __init__(self, noun: str, *, group: str, packages: Sequence[str]) -> None:
        """`group` is the entry-point group. The built-ins are in `packages`, below graphcoref."""
        self.noun = noun
        self.group = group
        self._packages = packages
        self._factories: dict[str, Callable[..., Any]] = {}
        self._discovered = False

    def register(self, name: str) -> Callable[[Factory], Factory]:
        """A decorator that files a class or function under `name`."""
        if not isinstance(name, str):
            raise ConfigError(f'the {self.noun} has no name. Decorate it with register("a-name").')

        def decorate(factory: Factory) -> Factory:
            # Outsiders must see the built-in names; a built-in may be only half imported.
            if not is_built_in(factory):
                self._discover()
            known = self._factories.get(name)
            # Running a notebook cell again redefines its class; that is no clash.
            if known is not None and known.__module__ != factory.__module__:
                raise ConfigError(
                    f'{factory.__module__}: the {self.noun} name "{name}" is taken by '
                    f"{known.__module__}. Register it under another name."
                )
            self._factories[name] = factory
            return factory

        return decorate

    def names(self) -> list[str]:
        """Every name that `get` accepts."""
        self._discover()
        return sorted({*self._factories, *entry_points(group=self.group).names})

    def loaded(self) -> dict[str, Callable[..., Any]]:
        """The factories that have been imported so far, by name."""
        return dict(self._factories)

    def get(self, name: str, *, where: str = "") -> Callable[..., Any]:
        """The factory called `name`; `where` is its place in a config, for the error."""
        self._discover()
        if name not in self._factories:
            for entry in entry_points(group=self.group, name=name):
                self._factories.setdefault(name, self._load(entry))
        if name not in self._factories:
            place = f" at {where}" if where else ""
            raise ConfigError(f'unknown {self.noun} "{name}"{place}. {suggest(name, self.names())}')
        return self._factories[name]

    def _load(self, entry: EntryPoint) -> Callable[..., Any]:
        try:
            return entry.load()
        except Exception as error:  # another package's code can raise anything
            raise ConfigError(
                f'{entry.value}: the {self.noun} "{entry.name}" cannot be imported ({error!r}). '
                "Mend or reinstall the package that offers it."
            ) from error

    def _discover(self) -> None:
        if self._discovered:
            return
        self._discovered = True
        for package in self._packages:
            import_package(package)


def import_package(name: str) -> None:
    """Imports each module of a package below graphcoref, so that what it registers is known."""
    package = importlib.import_module(f"graphcoref.{name}")
    for module in pkgutil.iter_modules(package.__path__):
        importlib.import_module(f"{package.__name__}.{module.name}")


def is_built_in(factory: Callable[..., Any]) -> bool:
    """Whether a component comes with the package, and not from a plugin."""
    return factory.__module__.startswith("graphcoref.")


features = Registry(
    "feature",
    group="graphcoref.features",
    packages=["graphs.dependency.features", "papers.features"],
)
layers = Registry("layer", group="graphcoref.layers", packages=["graphs.layers"])
detectors = Registry(
    "detector", group="graphcoref.mentions", packages=["graphs.dependency.mentions"]
)
scorers = Registry(
    "scorer", group="graphcoref.scorers", packages=["graphs.candidate.scorers", "papers.scorers"]
)
policies = Registry(
    "policy", group="graphcoref.policies", packages=["graphs.cluster.policies", "papers.clustering"]
)
clusterers = Registry(
    "clusterer",
    group="graphcoref.clusterers",
    packages=["graphs.cluster.clusterers", "papers.clustering"],
)
evidence = Registry("evidence", group="graphcoref.evidence", packages=["graphs.candidate.evidence"])
retrieval = Registry(
    "retrieval", group="graphcoref.retrieval", packages=["graphs.candidate.retrieval"]
)
COMPONENTS = (features, layers, detectors, retrieval, evidence, scorers, policies, clusterers)

# Functions from a Result to a file's bytes, or its text (whole, or in parts), by its suffix.
writers = Registry(
    "output format", group="graphcoref.formats.writers", packages=["formats.writers"]
)
