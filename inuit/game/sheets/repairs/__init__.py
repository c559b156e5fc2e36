"""Looks for the slip of the pen that made a sheet illegal, or made it disagree with its result.

`changes` lists what a line may have been meant to say, `search` plays each through the rules,
`odds` ranks those that fit, and `texts` writes them in the typist's own words.
"""
