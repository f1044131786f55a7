"""The keys of a config, with their types and defaults. docs/configs.md explains each."""

from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

Share = Annotated[float, Field(ge=0, le=1)]
Kind = Literal["event", "entity"]


class Section(BaseModel):
    """A part of a config. Unknown keys are refused."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class Component(Section):
    """A registered name, with the options of its constructor beside it. A bare name will do."""

    model_config = ConfigDict(extra="allow")
    name: str

    @model_validator(mode="before")
    @classmethod
    def _accept_bare_name(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value


class Stack(Section):
    """Graph layers applied in turn, after a projection to `width`."""

    width: PositiveInt = 64
    layers: tuple[Component, ...] = ()
    residual: bool = True
    dropout: Share = 0.0


class Encoder(Stack):
    """From tokens to the states that the pair scorer reads."""

    features: Annotated[tuple[Component, ...], Field(min_length=1)] = (
        Component(name="transformer"),
    )


class Candidates(Section):
    """How many pairs each mention is compared with."""

    complete: bool = False  # every pair of one kind, as in the papers
    similar: NonNegativeInt = 20  # in other documents, by the mention's own words
    related: NonNegativeInt = 10  # in other documents, by its sentence and story
    within: NonNegativeInt = 6  # in its document, by its own words
    preceding: NonNegativeInt = 8  # the mentions just before it


class Schedule(Section):
    """How one stage is optimised."""

    epochs: NonNegativeInt = 8
    optimizer: Literal["adamw", "adagrad"] = "adamw"
    learning_rate: PositiveFloat = 0.003
    weight_decay: NonNegativeFloat = 0.01


class PolicySchedule(Schedule):
    """How the merge policy is optimised, and on which states."""

    rollouts: PositiveInt = 3  # the first follows average linkage, the others the policy itself
    signal: Literal["gain", "agreement"] = "gain"
    folds: Annotated[int, Field(ge=2)] = 3
    held_out: tuple[str, ...] = ()  # topics kept from the scorer for the policy, instead of folds


class Training(Section):
    """The data and the schedules."""

    protocol: str = "gold-mentions"
    extra: tuple[str, ...] = ()  # more labelled files, or the built-in "gum" and "drills"
    extra_tokens: PositiveInt = 500  # how much of the opening of each extra document is used
    unvalidated: bool = False  # also learn from linked mentions in partly labelled sentences
    sample_sizes: tuple[PositiveInt, ...] = ()  # smaller collections drawn from each topic
    strangers: NonNegativeInt = 0  # articles on other topics mixed into each collection
    detector: Schedule = Schedule()
    scorer: Schedule = Schedule()
    policy: PolicySchedule = PolicySchedule()


class Config(Section):
    """Everything that decides what a model is."""

    name: str = "model"
    kinds: Annotated[tuple[Kind, ...], Field(min_length=1)] = ("event", "entity")
    parser: str = "compact"
    encoder: Encoder = Encoder()
    detector: Component = Component(name="given")
    candidates: Candidates = Candidates()
    scorer: Component = Component(name="ccnn")
    policy: Component = Component(name="average")
    clusterer: Component = Component(name="contraction")
    thresholds: dict[Kind, Share] = {}  # a kind that is left out is tuned on dev
    training: Training = Training()
