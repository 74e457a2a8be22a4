"""The stated limits, each set well above real use."""

FILE_BYTES = 32 * 2**20
CHORDS = 10_000
READINGS = 10_000
