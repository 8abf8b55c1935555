"""An owner copies Gulf Strike's cards as they are printed."""

from tests.browser.test_your_box import paste
from tests.importers.fixtures import assault_table


def tabbed(rows):
    return "".join("\t".join(row) + "\r\n" for row in rows)


def test_cards_go_in_under_their_own_headings(evening):
    phone = evening.screen()
    page, charts = phone.page, f"{evening.server.url}/host/box/gulf-strike/charts"
    page.goto(evening.server.host_link)

    page.goto(f"{charts}/assault-results")
    phone.snap("assault-empty")
    page.keyboard.type("1:2\n0\n2:1\n\n3/0\n")
    phone.sees("1 of 30 cells")
    paste(phone, "Heading of column 1", tabbed(assault_table()))
    phone.sees("120 of 120 cells")
    assert page.get_by_label("4, +1", exact=True).input_value() == "4/6"
    phone.snap("assault")
    phone.tap("Save")
    phone.sees("120 cells saved")
    phone.snap("box")

    page.goto(f"{charts}/detection")
    paste(phone, "US air v air, 0", "Range\t0\t1-5\t6-15\nUS air v air\t7\t4\t\nFrigates\t8\t6\t2\n")
    phone.sees("no row “Frigates”")
    phone.snap("misfit")
    page.get_by_label("Frigates").select_option("Other surface v air")
    phone.tap("Bring it in like that")
    phone.sees("22 cells brought in")
    page.get_by_label("US air v air, 6", exact=True).fill("1")
    page.keyboard.press("Enter")
    phone.sees("ends at 6")
    phone.snap("detection")
    phone.tap("Save")

    page.goto(f"{charts}/combat-track")
    paste(phone, "air-naval, 3", "0\t1\t2\t3\t4\n1\t1\t2\t2\t3\n")
    phone.tap("My card ends here")
    phone.sees("13 of 13 cells")
    phone.snap("track")
    assert phone.errors == []
