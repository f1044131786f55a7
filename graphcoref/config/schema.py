"""The keys of a config, with their types and defaults. docs/configs.md explains each."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    field_validator,
    model_validator,
)
from pydantic_core import PydanticCustomError

Share = Annotated[float, Field(ge=0, le=1)]
Kind = Literal["event", "entity"]
RENAMED = {"strangers": "distractors"}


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
    namesakes: NonNegativeInt = 0  # in any story, by its name; only after a first pass


def _components(*names: str) -> tuple[Component, ...]:
    return tuple(Component(name=name) for name in names)


# The 122 columns that models of format 1 read, in their order.
EVIDENCE = _components("story", "meaning", "wording", "agreement", "position", "traits")


class Article(Stack):
    """The first pass, which ranks each mention's antecedents within its article."""

    features: tuple[Component, ...] = ()  # for it and the detector, in place of the encoder's
    tuning_rank: NonNegativeInt = 16  # of the changes to the transformer's upper layers; 0 for none
    retrieval: Component = Component(name="antecedents")
    evidence: tuple[Component, ...] = _components(
        "strings", "distance", "position", "salience", "speakers"
    )
    scorer: Component = Component(name="ranker")
    thresholds: dict[Kind, Share] = {}  # a kind that is left out has 0.5
    deferred: tuple[Kind, ...] = ()  # the second pass links these even within one document alone


class Schedule(Section):
    """How one stage is optimised."""

    epochs: NonNegativeInt = 8
    optimizer: Literal["adamw", "adagrad"] = "adamw"
    learning_rate: PositiveFloat = 0.003
    weight_decay: NonNegativeFloat = 0.01
    # Epochs without a better dev score before it stops. Unless set, it is in no dump or repr, so
    # stored configs and the names of checkpoints are the same with and without this key.
    patience: PositiveInt | None = Field(default=None, exclude_if=lambda value: value is None)

    def __repr_args__(self) -> Iterator[tuple[str | None, Any]]:
        return (each for each in super().__repr_args__() if each != ("patience", None))


class ScorerSchedule(Schedule):
    """How the scorer is optimised."""

    collections: PositiveInt = 1  # in a step; if several, the larger ones count for more


class PolicySchedule(Schedule):
    """How the merge policy is optimised, and on which states."""

    rollouts: PositiveInt = 3  # the first follows average linkage, the others the policy itself
    signal: Literal["gain", "agreement"] = "gain"
    mentions: PositiveInt | None = None  # the most that one corpus gives it
    caution: dict[str, PositiveFloat] = {}  # by corpus, what a wrong merge costs; a missed one is 1
    folds: Annotated[int, Field(ge=2)] = 3
    held_out: tuple[str, ...] = ()  # topics kept from the scorer for the policy, instead of folds


class NamedSplits(Section):
    """Labelled files, or topics of the corpus. What is left out is chosen as usual."""

    train: tuple[str, ...] = ()
    dev: tuple[str, ...] = ()
    test: tuple[str, ...] = ()


class Training(Section):
    """The data and the schedules."""

    protocol: str = "gold-mentions"
    splits: NamedSplits = NamedSplits()
    extra: tuple[str, ...] = ()  # more labelled files, or corpora that are known by name
    shares: dict[str, Share] = {}  # of some of those, the part that an epoch of reading takes
    extra_tokens: PositiveInt = 500  # how much of the opening of each extra document is used
    unvalidated: bool = False  # also learn from linked mentions in partly labelled sentences
    sample_sizes: tuple[PositiveInt, ...] = ()  # smaller collections drawn from each topic
    openings: NonNegativeInt = 0  # the size of collections of articles cut to a sentence or two
    distractors: NonNegativeInt = 0  # articles on other topics mixed into each collection
    detector: Schedule = Schedule()
    frames: Schedule = Schedule()
    scorer: ScorerSchedule = ScorerSchedule()
    policy: PolicySchedule = PolicySchedule()

    @model_validator(mode="before")
    @classmethod
    def _accept_released_keys(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        return {RENAMED.get(key, key): item for key, item in value.items()}

    @field_validator("frames")
    @classmethod
    def _refuse_patience(cls, schedule: Schedule) -> Schedule:
        if schedule.patience:
            cause = 'this stage has no dev data to stop by. Remove "patience"'
            raise PydanticCustomError("no_dev", cause)
        return schedule


class Config(Section):
    """Everything that decides what a model is."""

    name: str = "model"
    kinds: Annotated[tuple[Kind, ...], Field(min_length=1)] = ("event", "entity")
    parser: str = "compact"
    encoder: Encoder = Encoder()
    detector: Component = Component(name="given")
    frames: Stack | None = None  # without it, rules find roles and events have no status
    article: Article | None = None  # without it, one pass links all mentions
    retrieval: Component = Component(name="neighbours")
    candidates: Candidates = Candidates()
    evidence: tuple[Component, ...] = EVIDENCE
    scorer: Component = Component(name="ccnn")
    policy: Component = Component(name="average")
    clusterer: Component = Component(name="contraction")
    thresholds: dict[Kind, Share] = {}  # a kind that is left out is tuned on dev
    training: Training = Training()

    @property
    def reads_dates(self) -> bool:
        """Whether an article's date and title are evidence, and so part of what it is."""
        return any(group.name == "events" for group in self.evidence)
