import io
import json
import re
import socket
from fractions import Fraction
from pathlib import Path

import pytest

from referee.cli import main
from referee.rules import games
from referee.store.game_store import GameStore


@pytest.fixture
def run(tmp_path, capsys):
    def run(*words, status=0):
        assert main([*map(str, words), "--data", str(tmp_path / "data"), "--json"]) == status
        out, err = capsys.readouterr()
        assert status != 2 or not out
        return err if status else json.loads(out)

    return run


def test_scenarios_and_new(run, tmp_path):
    practice = next(each for each in run("scenarios") if each["id"] == "red-strike-practice")
    assert (practice["game"], practice["units"] > 70) == ("red-strike", True)
    made = run("new", practice["id"], "--seed", 7)
    assert list(made["seats"]) == ["nato", "wp", "umpire", "table"]
    assert "seeded" in GameStore(tmp_path / "data").open(made["game"]).view("table").log[0].text


def test_an_empty_game_takes_an_order_of_battle(run, tmp_path):
    (file := tmp_path / "units.csv").write_text("side,name,type,hex\nwp,Boat,submarine,412\n")
    (unit,) = run("check", file, "--game", "red-strike")["units"]
    assert [unit[key] for key in ("side", "name", "type", "hex")] == ["wp", "Boat", "submarine", "0412"]
    assert not (tmp_path / "data").exists()
    assert run("new", "red-strike", "--units", file)["game"]


@pytest.mark.parametrize("game", games())
def test_procedures_cite_their_rules(run, game):
    found = run("procedures", game)
    assert len({each["id"] for each in found}) == len(found)
    assert all(each["rules"] for each in found)


def test_resolve_with_real_dice(run):
    """The example in 15.7.1."""
    done = run("resolve", "red-strike", "track", "rating=3", "--dice", "3,4", "ecm=6", "drm=-2", "target=air")
    assert (done["result"], done["dice"], done["practice"]) == ({"box": 0, "hits": 1}, [3, 4], False)
    assert all(step["rule"] for step in done["steps"])


def test_a_die_that_is_not_needed_is_not_used(run):
    fields = ("side=nato", "detector=submarine", "target=submarine", "range=2")
    done = run("resolve", "red-strike", "detect", *fields, "--dice", "1")
    assert (done["result"], done["dice"]) == ({"possible": False, "detected": False}, [])


def test_odds_are_exact_fractions(run):
    fields = ("side=nato", "detector=submarine", "target=submarine", "range=1")
    odds = run("resolve", "red-strike", "detect", *fields, "--odds")["odds"]
    assert {each["result"]["detected"]: Fraction(each["p"]) for each in odds} == {
        True: Fraction(2, 5),
        False: Fraction(3, 5),
    }


def test_export_verify_and_import(run, tmp_path):
    file = tmp_path / "game.jsonl"
    made = run("new", "red-strike-practice")
    run("export", made["game"], file)
    assert run("verify", file)["whole"]
    assert run("import", file)["seats"].keys() == made["seats"].keys()
    file.write_bytes(file.read_bytes().replace(b"Eagle", b"Beagle"))
    assert "Entry 1" in run("verify", file, status=1)
    assert "Entry 1" in run("import", file, status=2)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("resolve red-strike track rating=3 --dice 11", "A d10 cannot show 11"),
        ("resolve red-strike track rating=9 ecm=5 --dice 1", "ECM roll (d10) is missing"),
        ("resolve red-strike track rating=3 --dice x", "“x” is not a die roll"),
        ("resolve red-strike track rating=many", "“many” is not a whole number"),
        ("resolve red-strike track rating=3 ecn=2", "no field “ecn”"),
        ("resolve red-strike track rating", "name=value"),
        ("resolve red-strike parley", "“parley” is not a roll"),
        ("procedures chess", "no game “chess”"),
        ("new nowhere", "no scenario “nowhere”"),
        ("new red-strike --mode sideways", "invalid choice"),
        ("check missing.csv", "Cannot read missing.csv"),
        ("export nothing out.jsonl", "There are no games in"),
        ("serve --port 70000", "not a port"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(run, words, cause):
    assert cause in run(*words.split(), status=2)


def test_a_port_in_use_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in run("serve", "--host", "127.0.0.1", "--port", port, "--no-browser", status=2)


def test_output_redirected_on_windows_can_hold_any_name(tmp_path, monkeypatch):
    (file := tmp_path / "units.csv").write_text("side,name,type\nwp,Orzeł,submarine\n", "utf-8")
    monkeypatch.setattr("sys.stdout", out := io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True))
    assert main(["check", str(file), "--game", "red-strike", "--data", str(tmp_path)]) == 0
    assert "Orzeł" in out.buffer.getvalue().decode()


@pytest.mark.parametrize(("command", "sample"), [("import", "game.jsonl"), ("new", "scenario.toml")])
def test_a_file_from_a_newer_version_is_refused_untouched(run, tmp_path, command, sample):
    released = (Path(__file__).parent / "formats" / "1" / sample).read_bytes()
    (file := tmp_path / sample).write_bytes(newer := re.sub(rb'(format"? ?[:=] ?)1', rb"\g<1>99", released, count=1))
    assert "newer version" in run(command, file, status=2)
    assert file.read_bytes() == newer
    assert not (tmp_path / "data").exists()


def test_a_second_server_on_the_same_data_is_refused(run, tmp_path):
    (first := GameStore(tmp_path / "data")).database.claim()
    assert "Another Referee is serving" in run("serve", "--host", "127.0.0.1", "--port", 0, "--no-browser", status=2)
    first.database.close()
