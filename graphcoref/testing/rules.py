"""The rules that the six contracts have in common."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn

from graphcoref.config import Component, build
from graphcoref.registry import Registry


class ContractError(AssertionError):
    """A component breaks the contract of its interface."""


class Subject:
    """A component under test, in evaluation mode."""

    def __init__(
        self,
        registry: Registry,
        name: str,
        options: Mapping[str, Any],
        *,
        interface: type,
        **offered: Any,
    ) -> None:
        self.label = f'{registry.noun} "{name}"'
        settings = Component(name=name, **options)
        self._build = lambda: build(registry, settings, where=registry.noun, **offered)
        torch.manual_seed(0)
        self.component: Any = self._build()
        self.require(
            isinstance(self.component, interface), f"it must subclass {interface.__name__}"
        )
        self.component.eval()

    def require(self, condition: object, rule: str) -> None:
        """Raises ContractError unless the condition holds."""
        if not condition:
            raise ContractError(f"{self.label}: {rule}.")

    @contextmanager
    def given(self, case: str) -> Iterator[None]:
        """Names the input in any error from the block."""
        try:
            yield
        except ContractError as error:
            raise ContractError(f"{error} Input: {case}.") from None
        except Exception as error:
            raise ContractError(f"{self.label}: it fails on {case}: {error!r}") from error

    def require_shape(self, output: Any, shape: tuple[int, ...]) -> None:
        """The output has this shape, and only finite values."""
        actual = tuple(output.shape) if hasattr(output, "shape") else type(output).__name__
        self.require(actual == shape, f"the output must have shape {shape}, not {actual}")
        self.require(torch.as_tensor(output).isfinite().all(), "the output has NaN or infinity")

    def require_close(self, one: Any, other: Any, rule: str, *, tolerance: float = 1e-4) -> None:
        """Two outputs are equal, but for rounding."""
        one, other = torch.as_tensor(one).float(), torch.as_tensor(other).float()
        self.require(one.shape == other.shape, rule)
        self.require(torch.allclose(one, other, atol=tolerance, rtol=tolerance), rule)

    def require_gradients(self, run: Callable[[], Tensor]) -> None:
        """In training mode, every parameter gets a finite gradient from what `run` returns."""
        named = [(n, p) for n, p in self.component.named_parameters() if p.requires_grad]
        if not named:
            return
        self.component.train()
        output = run()
        self.component.eval()
        self.require(output.requires_grad, "no gradient reaches its parameters")
        gradients = torch.autograd.grad(
            output,
            [parameter for _, parameter in named],
            torch.rand_like(output),
            allow_unused=True,
        )
        for (name, _), gradient in zip(named, gradients, strict=True):
            self.require(gradient is not None, f'no gradient reaches "{name}"')
            self.require(gradient.isfinite().all(), f'the gradient of "{name}" is not finite')
        self.require(any(gradient.any() for gradient in gradients), "all its gradients are zero")

    def require_reloads(self, run: Callable[[Any], Any]) -> None:
        """`run` gives the same twice, and the same with a new component that has these weights."""
        expected = run(self.component)
        rule = "two runs in evaluation mode must give the same output"
        self.require_close(expected, run(self.component), rule)
        twin: nn.Module = self._build().eval()
        twin.load_state_dict(self.component.state_dict())
        rule = "a saved copy gives another output. Keep all state in modules, parameters or buffers"
        self.require_close(expected, run(twin), rule)
