"""How large an input may be. Past a limit it is refused at once, before memory runs out."""

DOCUMENT_CHARACTERS = 1_000_000
SENTENCE_TOKENS = 10_000  # of a sentence that the input marks itself
NESTING = 100  # levels of JSON, XML or RTF
FILE_BYTES = 2**30
PROSE_BYTES = 32 * 2**20  # of a text, page or feed, and of the markup inside a container
WORD_RUNS = 250_000  # stretches of one style in a DOCX file
TABLE_ROWS = 2**20  # all that Excel has
HTML_NESTING = 250  # lxml drops, without a word, what lies much deeper

# A compressed file may grow by this factor, and to the floor whatever its size.
EXPANSION = 200
EXPANSION_FLOOR_BYTES = 32 * 2**20
