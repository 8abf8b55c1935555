"""Going back a turn while phones are at the table."""

from playwright.sync_api import expect

from tests.support.browser import finish
from tests.support.served import Served


def test_the_host_restores_a_backup_and_the_phones_follow_untouched(evening):
    game, laptop = Served(evening.server.folder, "red-strike"), evening.laptop
    game.go_to("initiative-1").go_to("supply")
    game.do("nato", "add-unit", type="ground", name="Blunder")
    evening.open_seats(game.id)
    nato, wp = evening.seat("nato"), evening.seat("wp")
    nato.tap("Forces")
    nato.sees("Blunder")

    laptop.tap("Export and backups")
    laptop.choose("Turn 2")
    laptop.tap("Restore")
    wp.sees("restored the backup from the start of turn 2")
    expect(nato.page.locator("main")).not_to_contain_text("Blunder", timeout=20_000)
    nato.tap("Now")
    finish("Unit Assignment", nato, wp)
    expect(laptop.page.locator("main")).to_contain_text("Supply Phase", use_inner_text=True, timeout=20_000)
