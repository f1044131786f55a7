"""The verbs and nouns whose meaning decides which events share a day."""

from graphcoref.data.words import word_set

# What is said need not happen on the day of saying it.
REPORTING = word_set(
    "acknowledge add admit allege announce argue claim confirm declare deny disclose explain "
    "insist interview note post report reveal say state statement suggest tell testify tweet "
    "warn write"
)
# The subject happens then: "The crash occurred on Monday", "The blast killed two on Monday".
HAPPENING = word_set(
    "begin break come damage destroy erupt happen hit injure jolt kill leave occur rattle rock "
    "shake start strike take unfold wound"
)
# The object happens then: "They held a rally on Monday".
PERFORMING = word_set(
    "attend carry cast catch cause commit conduct deliver experience file give hold host issue "
    "launch make open pull spark stage suffer take trigger"
)
# What follows "into" begins then: "The march turned into a riot on Monday".
BECOMING = word_set("burst degenerate descend devolve erupt escalate turn")
# These are brief, so what happens in one shares its day: "Monday's crash, in which two died".
INCIDENTS = word_set(
    "accident ambush attack blast bombing clash collision crash explosion incident raid rampage "
    "robbery shooting shootout"
)
# The time is that of what is planned: "The vote is set for Monday".
SCHEDULING = word_set("due expect plan schedule set slate")
# What someone is "arrested in" lies further back.
ACCUSING = word_set(
    "accuse acquit arraign arrest book charge clear convict detain face file guilty hold "
    "identify implicate indict investigate jail make name plead question seek sentence sue "
    "suspect testify want"
)
