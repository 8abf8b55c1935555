"""The pages that a citation opens. They are the same for everyone, and need no seat."""

import re

from flask import Blueprint, abort, render_template, request, url_for
from markupsafe import Markup, escape

from referee.rules import explanations, games
from referee.rules.explanations import Explanation

rules = Blueprint("rules", __name__, url_prefix="/rules")
MOST_FOUND = 12
_CITATION = re.compile(r"\[([^][]{1,60})\]")


@rules.get("")
def cited() -> str:
    """A line of the log is drawn once for every page, so its link names no title. The page's script adds that."""
    citation = request.args.get("at", "")[:200]
    titles = [each for each in games().values() if request.args.get("title", each.id) == each.id]
    found = [(game, each) for game in titles for each in explanations.cited(game.id, citation)]
    if not found:
        abort(404, "Referee has nothing on that section.")
    return render_template("rules/cited.html", found=found, citation=citation, is_sheet="title" in request.args)


@rules.get("/<title>")
def book(title: str) -> str:
    game = games().get(title) or abort(404, "There is no such title.")
    wanted = request.args.get("find", "").strip()[:200]
    return render_template("rules/book.html", game=game, wanted=wanted, found=explanations.search(title, wanted))


@rules.app_template_global()
def rules_about(title: str, wanted: str) -> list[Explanation]:
    return explanations.search(title, wanted)[:MOST_FOUND] if wanted else []


@rules.app_template_filter()
def with_citations(text: object) -> Markup:
    """A sentence whose bracketed sections open. Whatever else is in it stays text."""

    def linked(found: re.Match[str]) -> str:
        citation = Markup(found[1]).unescape()
        if not any(explanations.cited(title, citation) for title in games()):
            return found[0]
        return Markup('<a class="rule" href="{}">{}</a>').format(url_for("rules.cited", at=citation), citation)

    return Markup(_CITATION.sub(linked, str(escape(text))))
