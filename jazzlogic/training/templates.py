"""The conjunctions of columns that the supertagger learns from. See `models.features`."""

_GROUPS = {
    "the chord": """
        type; quality; type, colour; bass, quality; share; share, quality
    """,
    "rhythm": """
        length; length-1; length+1; length, quality; length, pair; length, length-1;
        length, length+1; length, length-1, length+1; length, phrase, quality; beat, quality;
        pair; pair+1; pair, pair+1; pair, pair+1, quality; phrase; phrase, quality; period
    """,
    "the ends of the piece": """
        from start; from end; from end, quality; bars left; to key, bars left;
        to first, from end, first quality; to first, from end, quality; to key, from end, quality;
        from end, length
    """,
    "the key": """
        to key; to key, minor; to key, quality; to key, quality, minor; to key, quality, length;
        to key, quality, pair; to key, phrase; to key, to+1; to key, to-1;
        to key, quality, to+1, quality+1; to key, quality, to-1, quality-1
    """,
    "neighbours": """
        to+1; to+1, quality; to+1, quality+1; to+1, quality, quality+1; to+1, type, type+1;
        to+1, pair, pair+1; to+1, length, quality; to+2, quality+2; to+2, to+1;
        to-1; to-1, quality; to-1, quality, quality-1; to-1, pair; to-1, pair, quality;
        to-1, length, quality; to-2, quality-2; to-2, to-1, quality; to+1, to-1, quality
    """,
}

TEMPLATES: list[list[str]] = [[]] + [
    [column.strip() for column in template.split(",")]
    for group in _GROUPS.values()
    for template in group.split(";")
]
