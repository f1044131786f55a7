"""The gentler recipe that adapts a trained model to another corpus."""

from graphcoref.config import Config
from graphcoref.config.schema import NamedSplits, Schedule

GENTLER = 0.3


def finetuning_config(config: Config, name: str) -> Config:
    """The same components, trained on the user's corpus alone, in smaller steps."""

    def gentler(schedule: Schedule) -> Schedule:
        return schedule.model_copy(update={"learning_rate": schedule.learning_rate * GENTLER})

    old = config.training
    training = old.model_copy(
        update={
            "splits": NamedSplits(),
            "extra": (),
            "detector": gentler(old.detector),
            "scorer": gentler(old.scorer),
            "policy": gentler(old.policy.model_copy(update={"held_out": ()})),
        }
    )
    return config.model_copy(update={"name": name, "training": training})
