"""The nations that a counter may belong to, each with the other words that people write for it."""

from dataclasses import replace

from referee.rules.strike.counters.nationality import NationField

_WORDS = {
    "US": "usa united-states american",
    "UK": "united-kingdom britain great-britain british gb",
    "West Germany": "west-german germany german frg brd ger wg",
    "France": "french fr fra",
    "Netherlands": "dutch holland nl",
    "Belgium": "belgian be bel",
    "Luxembourg": "lux",
    "Denmark": "danish dk den",
    "Norway": "norwegian no nor",
    "Iceland": "icelandic",
    "Canada": "canadian can",
    "Italy": "italian it",
    "Spain": "spanish",
    "Portugal": "portuguese",
    "Greece": "greek",
    "Turkey": "turkish",
    "NATO": "multinational",
    "USSR": "soviet soviets soviet-union su sov russia russian",
    "East Germany": "east-german gdr ddr eg",
    "Poland": "polish pl pol",
    "Czechoslovakia": "czech czechoslovak cssr cz",
    "Hungary": "hungarian hun",
    "Romania": "romanian",
    "Bulgaria": "bulgarian",
    "Cuba": "cuban",
    "Sweden": "swedish swe",
    "Finland": "finnish",
    "Austria": "austrian",
    "Switzerland": "swiss",
    "Ireland": "irish",
    "Yugoslavia": "yugoslav",
}
NATION = replace(NationField.of({name: words.split() for name, words in _WORDS.items()}), more=True)
