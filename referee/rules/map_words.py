"""Words for painting a map that Red Strike's rules need. Every title takes them, since any stored map may hold them."""

from referee.engine.map.painting import MapWord

WORDS = (
    MapWord("loc", "Line of communication"),
    MapWord("adn", "Air defense site"),
    MapWord("sonobuoy", "Sonobuoy", is_at_sea=True),
)
