"""The playing pieces, the nations, the maps and the Hits that pieces take."""
