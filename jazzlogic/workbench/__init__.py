"""The grammar engineer's tools: check, test, compare, explain and query a grammar.

`conditions` is the one language in which suites, queries and explanations speak of a reading, and
`query` finds the readings that obey it. The other tools are built on those two.
"""
