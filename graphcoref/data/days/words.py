"""The verbs and nouns whose meaning decides which events share a day."""

# What is said need not happen on the day of saying it.
REPORTING = frozenset(
    "acknowledge add admit allege announce argue claim confirm declare deny disclose explain "
    "insist interview note post report reveal say state statement suggest tell testify tweet "
    "warn write".split()
)
# The subject happens then: "The crash occurred on Monday", "The blast killed two on Monday".
HAPPENING = frozenset(
    "break come damage destroy erupt happen hit injure jolt kill occur rattle rock shake strike "
    "take unfold wound".split()
)
# The object happens then: "They held a rally on Monday".
PERFORMING = frozenset(
    "attend carry cast commit conduct deliver file give hold host issue launch make open "
    "stage suffer take".split()
)
# The time is that of what is planned: "The vote is set for Monday".
SCHEDULING = frozenset("due expect plan schedule set slate".split())
