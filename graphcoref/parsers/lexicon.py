"""The few English words whose roles syntax alone gets wrong. All are lemmas."""

from graphcoref.data.words import word_set

RELATIVE_PRONOUNS = word_set("that which who whom")

# With no object, the subject undergoes these: "the bridge collapsed", "three killed in blast".
UNDERGONE_VERBS = word_set(
    "acquit arrest burn capsize charge collapse convict destroy detain die drown hospitalize hurt "
    "injure jail kill murder perish rescue sentence sink wound"
)
# The owner undergoes these: "Lund's arrest".
UNDERGONE_NOUNS = word_set(
    "appointment arrest assassination capture collapse conviction death destruction detention "
    "dismissal election execution extradition injury murder nomination ouster release removal "
    "rescue sentence suspension trial"
)
# What follows "of" does these: "the resignation of Lund".
INTRANSITIVE_NOUNS = word_set(
    "arrival decision departure eruption escape meeting merger protest resignation retirement "
    "return victory visit"
)
# The subject of these does the event that is their object: "Acme completed the takeover".
LIGHT_VERBS = word_set(
    "announce begin carry close commit complete conduct end file finalize finish give have hold "
    "issue launch lead make mount open perform plan reach resume sign stage start submit win"
)
# The time and place of these are those of their subject: "the blast occurred on Monday".
HAPPENING_VERBS = word_set("begin break come erupt happen hit occur start strike take")

# After a nominal trigger these introduce its patient: "an attack on Tarn", "a bid for Zenith".
TARGET_PREPOSITIONS = word_set("against for on")
# After an object these make it the doer of what follows: "accused Lund of stealing".
BLAME_PREPOSITIONS = word_set("for from into of on with")

# The subject of these is the speaker of a quotation beside them.
SPEECH_VERBS = word_set(
    "acknowledge add admit announce answer argue ask call claim comment complain conclude continue "
    "cry declare explain insist joke note post predict quip recall remark reply report respond say "
    "shout state stress suggest tell testify tweet urge vow warn write"
)

PRONOUNS = RELATIVE_PRONOUNS | word_set(
    "he her hers herself him himself his i it its itself me my our she their them themselves "
    "these they this those us we whose you your"
)
# Parsers take these for proper nouns, but they name nobody.
TITLES = word_set(
    "captain ceo chairman chief coach director doctor dr general governor judge king mayor "
    "minister mr mrs ms pope premier president prime prince professor queen secretary senator sir"
)
