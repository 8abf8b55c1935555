"""VASSAL modules and saved games, which are untrusted: none of their code, SVG or HTML is run or kept.

`module` reads one whatever its game, and `draft` makes a scenario of it by its owner's answers.
"""
