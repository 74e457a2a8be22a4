"""The stated limits, each set well above real use."""

FILE_BYTES = 32 * 2**20
CHORDS = 10_000
READINGS = 10_000
CHORD_READINGS = 500_000  # a chart's chords times the readings asked for
BARS = 20_000  # played bars in a chart
CHART_CHARACTERS = 1_000_000  # one tune, in any format but MusicXML, JAMS and a corpus
JUMPS = 100  # D.C. and D.S. signs in a chart
SYMBOL_LENGTH = 60
BAR_BEATS = 64
NESTING = 100  # XML elements, or Impro-Visor's brackets
XML_ELEMENTS = 500_000
QUERY_INFERENCES = 40_000_000  # for one chart of a query
QUERY_STEPS = 3_000_000  # to narrow that chart's forest by one condition
GOAL_INFERENCES = 5_000_000  # for a user's goal on one reading
GOAL_ANSWERS = 10_000  # on one reading
