"""The Air/Naval Combat Resolution Track."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from referee.engine.dice import D10
from referee.engine.play.odds import Odds, added
from referee.engine.play.table import Roll, Table
from referee.engine.state.world import View
from referee.engine.words import count, signed

Modifiers = Sequence[tuple[int, str]]
"""Each die roll modifier with its reason."""


@dataclass(frozen=True)
class Shot:
    """One attack. `who` opens its line of working, as in "F-15 at MiG-23, AA"."""

    who: str
    rating: int
    row: str
    rule: str
    ecm: int = 0
    modifiers: Modifiers = ()
    ecm_modifiers: Modifiers = ()
    doubled: str = ""
    """Why the attack die counts double, before any modifier, if it does."""
    private: str = ""
    """The side that alone may be asked for a missing box, if the result is its secret."""
    subject: str = ""
    """The ids of the firer and its target, under which its dice are kept."""
    defender: str = ""
    """The side that rolls the ECM die, if not the firer's."""
    target: str = ""
    """Its name, for the prompts, where `who` does not give it or is not told."""

    @property
    def meets_ecm(self) -> bool:
        """A rating of 0 is rolled for only if the modifiers can take the die below it."""
        return self.ecm > min(0, 1 + sum(value for value, _ in self.ecm_modifiers))


def modified(roll: int, modifiers: Modifiers) -> tuple[int, str]:
    """A roll's total, and its working."""
    total = roll + sum(value for value, _ in modifiers)
    reasons = "".join(f", {signed(value)} {reason}" for value, reason in modifiers if value)
    working = f"rolled {roll}"
    if reasons:
        working += f"{reasons} = {signed(total).removeprefix('+')}"
    return total, working


def _attack(shot: Shot) -> str:
    aim = "" if shot.target in shot.who else f" at {shot.target}"
    return f"{shot.who} {shot.rating}{aim}"


def _attack_die(shot: Shot) -> Roll:
    most = (shot.rating - sum(value for value, _ in shot.modifiers)) // (2 if shot.doubled else 1)
    needs = f"needs {most} or less" if most > 0 else "cannot hit"
    return Roll(D10, "attack", shot.subject, f"{_attack(shot)}, {needs}")


def _ecm_die(t: Table, shot: Shot) -> Roll:
    most = shot.ecm - 1 - sum(value for value, _ in shot.ecm_modifiers)
    needs = f"{most} or less blunts it" if most > 0 else "no roll blunts it"
    is_heard = not shot.defender or shot.defender in t.audience
    attack = f"“{_attack(shot)}”" if is_heard else f"an attack on {shot.target or 'your unit'}"
    return Roll(D10, "ECM", shot.subject, f"rating {shot.ecm} against {attack}; {needs}")


def _box(shot: Shot, face: int) -> tuple[int, str]:
    roll, working = modified(face, [(face if shot.doubled else 0, shot.doubled), *shot.modifiers])
    return shot.rating - roll, working


def _roll(t: Table, side: str, roll: Roll) -> int:
    return t.roll(roll.die, roll.name, side, subject=roll.subject, prompt=roll.prompt)


def _resolve(t: Table, shot: Shot, side: str, face: int) -> tuple[int | None, int]:
    box, working = _box(shot, face)
    t.say(f"{shot.who} {shot.rating}, {working}: {f'box {box}' if box >= 0 else 'a miss'}.", shot.rule, "working")
    if box >= 0 and shot.meets_ecm:
        roll, working = modified(_roll(t, shot.defender or side, _ecm_die(t, shot)), shot.ecm_modifiers)
        box -= max(0, shot.ecm - roll)
        t.say(f"ECM {shot.ecm}, {working}: {f'box {box}' if box >= 0 else 'off the track'}.", shot.rule, "working")
    else:
        t.discard(shot.defender or side, _ecm_die(t, shot))
    if box < 0:
        return None, 0
    last = max(map(int, t.headings("combat-track")[1]))
    hits = int(t.chart("combat-track", shot.row, min(box, last), private=shot.private))
    t.say(f"Box {box}: {count(hits, 'hit')}.", shot.rule, "working")
    return box, hits


def _fire_all(t: Table, shots: Sequence[Shot], side: str) -> list[tuple[int | None, int]]:
    """Each side's real dice go in on one screen. The defender is asked only about attacks that reach the track."""
    own_ecm = [_ecm_die(t, shot) for shot in shots if shot.meets_ecm and shot.defender in ("", side)]
    t.gather(side, *map(_attack_die, shots), perhaps=own_ecm)
    faces: Iterable[int] = (_roll(t, side, _attack_die(shot)) for shot in shots)
    for defender in {shot.defender for shot in shots} - {"", side}:
        if t.rolls_real_dice(defender):
            faces = list(faces)
            landed = [shot for shot, face in zip(shots, faces, strict=True) if _box(shot, face)[0] >= 0]
            t.gather(defender, *(_ecm_die(t, shot) for shot in landed if shot.meets_ecm and shot.defender == defender))
    return [_resolve(t, shot, side, face) for shot, face in zip(shots, faces, strict=True)]


def fire(t: Table, shot: Shot, side: str = "") -> tuple[int | None, int]:
    """The final box, if any, and its hits."""
    return _fire_all(t, [shot], side or t.side)[0]


def gather(t: Table, shots: Sequence[Shot], side: str) -> None:
    """Take the real dice of several attacks on one screen, though each is then resolved before the next."""
    t.gather(side, *map(_attack_die, shots))


def volley(t: Table, shots: Sequence[Shot], side: str = "") -> list[int]:
    """The hits of several attacks."""
    apart = []
    for n, shot in enumerate(shots):
        # An ECM die must stay with its own attack when one unit fires twice at another.
        earlier = sum(each.subject == shot.subject for each in shots[:n])
        apart.append(replace(shot, subject=f"{shot.subject}/{earlier}") if earlier else shot)
    return [hits for _, hits in _fire_all(t, apart, side or t.side)]


def _hits(t: Table, shot: Shot) -> int:
    return fire(t, shot)[1]


def forecast(view: View, shots: Sequence[Shot]) -> Odds | None:
    """The chance of each total of hits."""
    if not shots:
        return None
    total = added(view, [partial(_hits, shot=shot) for shot in shots])
    return Odds([(count(hits, "hit"), chance) for hits, chance in total.outcomes], total.practice)
