"""Lists of English words that the findings go by. Verbs and nouns are lemmas."""

from graphcoref.data.dates import WEEKDAYS
from graphcoref.data.words import word_set
from graphcoref.parsers.lexicon import SPEECH_VERBS

# They say nothing of what a text is about.
STOP_WORDS = word_set(
    "a about according after again against ago all also am an and another any are around as at "
    "back be because been before being between both but by called came can could day days did do "
    "does down during each even few first for from get go going had has have he her here him his "
    "how i if in including into is it its just know last like ll made make many may me might more "
    "most mr ms much must my near new news next no not now of off on once one only or other our "
    "out over own people re reported s said same say saying says see several she should since so "
    "some still such t take than that the their them then there these they think this those three "
    "through time to today told too two under until up us ve very was way we week well were what "
    "when where whether which while who why will with would year years you your"
)

# The writer passes on what follows these without doubting it.
NEUTRAL_SPEECH = word_set(
    "acknowledge add admit announce conclude confirm continue disclose emphasize explain find note "
    "recall remark report reveal say show state stress tell testify tweet write"
)
# The subject of these is the source of a clause or a quotation beside them.
SPEECH = (
    SPEECH_VERBS
    | NEUTRAL_SPEECH - {"find", "show"}
    | word_set(
        "accuse allege assail assert assure blame blast boast caution chant characterize charge "
        "cite concede condemn contend denounce lambaste mock opine "
        "counter criticize deem demand deny describe dismiss dub estimate express hail indicate "
        "inform label lament maintain observe pledge praise proclaim promise read reiterate remind "
        "repeat retort rule scream slam speculate term thank threaten yell"
    )
)
SPEECH_NOUNS = word_set(
    "address announcement article claim comment complaint interview lawsuit letter memo message "
    "post remark report speech statement testimony tweet warning"
)

DASHES = word_set("-- – —")
POINTING = word_set("he her him his it its she their them they")
SPEAKING = word_set("i me my our us we you your")
RELATIVES = word_set("that which who")
NEGATIONS = word_set("cannot n't neither never no nobody none nor not nothing n’t without")
DENIALS = word_set(
    "avert avoid block decline denial deny fail failure false prevent refuse refute reject unable "
    "untrue"
)
URGING = word_set("advise ask beg caution implore order tell urge warn")
CONDITIONS = word_set("if lest unless until whether")
# A clause with one of these does not simply give its event as fact.
HEDGES = (
    NEGATIONS
    | DENIALS
    | CONDITIONS
    | word_set(
        "'d 'll ? accusation accuse agree aim allegation allege alleged allegedly apparent "
        "apparently appear ask attempt ban bar believe ca can cancel chance claim "
        "consider could demand dismiss dispute doubt due expect "
        "falsely fear forbid hope intend likely may maybe might must need offer ought "
        "perhaps plan planned pledge poise poised possibility possible possibly potential predict "
        "prepare probably promise proposal propose proposed purportedly "
        "reportedly risk rumor rumour schedule scheduled seek seem shall should speculate "
        "speculation suggest supposedly suspect suspected suspicion think threat threaten try "
        "unclear unlikely upcoming urge vow want warn will wish wo would ’d ’ll"
    )
)
# These name a time only for someone who knows the article's date.
PASSING_TIMES = frozenset(WEEKDAYS) | word_set(
    "afternoon ago evening morning night now today tomorrow tonight weekend yesterday"
)
# Words for events that say nothing of what happened, unless the rest of the clause does.
VAGUE = word_set(
    "act action approach attempt bring case come contribute do effort event get give go happen "
    "have incident issue know look make matter mean move need occur put see show situation step "
    "take thing think try truth use want work"
)
