"""An owner's first evening: charts and forces go in, and a real game uses them."""

from playwright.sync_api import expect

from referee.rules import game_named
from tests.importers.fixtures import TRACK, large_order

CHARTS = game_named("red-strike").charts


def paste(screen, label, text):
    """As the browser delivers Ctrl+V. The clipboard itself is out of reach on plain HTTP."""
    send = """(cell, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }"""
    with screen.page.expect_navigation():
        screen.page.get_by_label(label, exact=True).evaluate(send, text)


def open_chart(screen, id):
    screen.page.get_by_role("link").filter(has_text=CHARTS[id].title).first.click()
    screen.page.wait_for_load_state()


def test_pasted_charts_and_imported_forces_resolve_a_real_combat(evening):
    laptop, page = evening.laptop, evening.laptop.page
    laptop.snap("first-page")
    page.get_by_role("navigation", name="Red Strike").get_by_role("link", name="Your box").click()
    laptop.sees("Charts for a first real game")
    laptop.snap("box")

    open_chart(laptop, "combat-track")
    lines = [["", *range(18)], ["Air/Naval", *TRACK], ["Ground", *TRACK]]
    paste(laptop, "air-naval, 1", "".join("\t".join(map(str, line)) + "\r\n" for line in lines))
    laptop.sees("36 of 36 cells")
    laptop.sees("you have 3, but the rulebook implies 2 [26.1]")
    laptop.snap("track")
    laptop.tap("Save")

    open_chart(laptop, "ground-results")
    paste(laptop, "-5, attacker", "0\t0\t0\t7\t0\t0\n" * len(CHARTS["ground-results"].rows))
    laptop.snap("crt")
    laptop.tap("Save")

    open_chart(laptop, "ground-ratio")
    page.keyboard.type("0*3\n1\nx\n")
    laptop.sees("“x” is not a whole number")
    for key in ("ArrowLeft", "2"):
        page.keyboard.press(key)
    laptop.tap("Fill right")
    laptop.sees("13 of 13 cells")
    typed = [cell.input_value() for cell in page.locator(".aid td input").all()]
    assert typed == ["0", "0", "0", "1", *["2"] * 9]
    laptop.tap("Save")

    open_chart(laptop, "terrain")
    terrain = CHARTS["terrain"]
    paste(laptop, f"{terrain.rows[0]}, {terrain.columns[0]}", "0\t1\n")
    laptop.tap("Save")
    laptop.snap("box-after")

    laptop.tap("Import an order of battle")
    fight = "nato,Anvil,ground,,armor,9598,,,,,,,9,5,\nwp,Hammer,ground,,armor,9599,,,,,,,18,9,\n"
    order = (large_order(2004) + fight).replace("reduced", "back").encode()
    page.get_by_label("Order of battle").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": order})
    laptop.tap("Preview")
    laptop.sees("2,006 units read")
    page.get_by_label("back", exact=True).select_option("reduced")
    expect(page.get_by_role("columnheader", name="Reduced strength")).to_be_visible(timeout=20_000)
    laptop.snap("preview")
    laptop.tap("Import 2,006 units")
    laptop.sees("NATO 1003 · WP 1003")
    laptop.snap("builder")

    laptop.tap("Start a game")
    laptop.choose("Solo")
    laptop.choose("The sequence of play")
    laptop.tap("Start")
    laptop.tap("Play WP")
    page.goto(f"{page.url}/forces?find=Hammer")
    laptop.tap("Hammer", exact=False)
    laptop.tap("Declare a ground combat")
    laptop.choose("Anvil", "Defender")
    laptop.tap("Declare")
    laptop.choose("Hasty Assault")
    laptop.tap("Send")
    laptop.tap("NATO has a question")
    laptop.tap("Send")
    laptop.tap("WP has a question")
    page.locator(".question button").first.click()
    laptop.sees("On the CRT")
    laptop.sees("7 hits")
    page.goto(f"{page.url}/do/roll?procedure=track&rating=40&target=air")
    laptop.tap("Roll")
    laptop.sees(f"Hits: {TRACK[-1]}")
    assert "practice" not in laptop.text.casefold()


def test_a_player_maps_an_untidy_list_on_a_phone(evening):
    evening.laptop.page.goto(f"{evening.server.url}/host/new/red-strike")
    evening.laptop.tap("Start")
    phone = evening.seat("nato")
    phone.tap("Forces")
    phone.tap("Import forces")
    rows = "Who;Arm;Factors;Where;Qty\nLancers;cav;5-4-12;412;2\nOwls;owl;;4.1;1\nRuin;marker;;;20"
    phone.type("Or paste rows from a spreadsheet", rows)
    phone.snap("phone-file")
    phone.tap("Preview")
    for label, option in (
        ("Who", "Name"),
        ("Factors", "Packed ratings, like 5-4-12"),
        ("Arm", "Type"),
        ("Where", "Hex"),
        ("Type “owl”", "Helicopter"),
        ("Type “marker”", "Skip these rows"),
        ("Hex “4.1”", "0410"),
    ):
        with phone.page.expect_response(lambda response: response.url.endswith("/import")):
            phone.page.get_by_label(label, exact=True).select_option(label=option)
        expect(phone.page.locator(".htmx-request")).to_have_count(0)
    phone.sees("Row 4: its type is “marker”")
    phone.snap("phone-preview")
    phone.tap("Import 3 units")
    phone.sees("Lancers 2")
    phone.sees("0412 · CS\N{NO-BREAK SPACE}5")
    phone.sees("0410")
    evening.laptop.tap("Open the table view")
    evening.laptop.tap("Forces")
    evening.laptop.sees("Lancers 1")
    assert "Owls" not in evening.laptop.page.content()


def test_a_model_typed_once_fills_in_a_scenarios_unit(evening):
    phone = evening.screen()
    phone.page.goto(evening.server.host_link)
    phone.snap("phone-first-page")
    phone.page.goto(f"{evening.server.url}/host/box/red-strike")
    phone.snap("phone-box")
    phone.tap("Open the catalogue")
    phone.tap("Add a model")
    phone.type("Model", "Jet")
    phone.choose("Aircraft", "Type")
    phone.type("AA", 7)
    phone.snap("phone-model")
    phone.tap("Save")
    phone.snap("phone-catalogue")
    phone.tap("Your Red Strike box")
    phone.tap("Build by hand")
    phone.tap("Add a unit")
    phone.type("Name", "Eagle")
    phone.choose("Jet")
    expect(phone.page.get_by_label("AA", exact=True)).to_have_value("7", timeout=20_000)
    phone.type("Arrives", "GT6-C3")
    phone.snap("phone-unit")
    phone.tap("Save")
    phone.snap("phone-builder")
    expect(phone.page.locator("tbody td")).to_have_text(["NATO", "Eagle", "Aircraft", "Jet", "7", "GT6-C3"])
    phone.page.goto(f"{evening.server.url}/host/box/red-strike/charts/combat-track")
    phone.snap("phone-chart")
