import io
import re
import unicodedata
import zipfile
from functools import partial

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import load_workbook

from leagues.spreadsheets.writing import as_xlsx
from tests.support.clubs import Club
from tests.support.files import convert, importer, needs_libreoffice, workbook
from tests.support.server import Server

CSV = "name,number,email\nСемён Йолкин,7,semyon@example.org\nAnna Keller,12,\n"
ROWS = [
    ["name", "number", "email"],
    ["Семён Йолкин", 7.0, "semyon@example.org"],
    ["Anna Keller", 12, None],
]
MEMBERS = [("Семён Йолкин", 7, "semyon@example.org"), ("Anna Keller", 12, None)]
AWKWARD = [
    "=1+1",
    "+7",
    "-12",
    "@home",
    "#N/A",
    "'#REF!",
    "'=quoted",
    'Петров, "Иван"; мл.',
    "_x0041_",
    'A "B" , C',
    "Иван",
    "Иван",
]


@pytest.fixture
def load(club, tmp_path):
    return partial(importer(tmp_path, "import_members"), "riverside")


def roll(club):
    return [(m["name"], m["number"], m["email"]) for m in club.organiser.all(club.members)]


VARIATIONS = {
    "plain": CSV,
    **{name: CSV.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")},
    "semicolons": CSV.replace(",", ";"),
    "tabs and CRLF": CSV.replace(",", "\t").replace("\n", "\r\n"),
    "CR": CSV.replace("\n", "\r"),
    "sep line": "sep=;\r\n" + CSV.replace(",", ";"),
    "title and gaps": "Members, 2027\n,,\n\n" + CSV.replace("\nAnna", "\n\n,,\nAnna"),
    "Russian": "№; ПОЧТА ;Город; ФИО ;номер\n1;semyon@example.org;Тверь;Семён Йолкин;7,0\n"
    "2;;;Anna Keller ;12.0\n",
    "surnames": "Фамилия,Имя,Номер,E-mail\nЙолкин,Семён,7,semyon@example.org\nKeller,Anna,12\n",
    "spaces round quotes": CSV.replace("Anna Keller", ' "Anna Keller" '),
    "other headers": "Member,First name,Last name,Member #,Mail\n"
    "Total,Семён,Йолкин,7,semyon@example.org\nTotal,Anna,Keller,12\n",
    "decomposed": unicodedata.normalize("NFD", CSV),
    "totals": CSV + "Итого: 2 чел.,19,\n",
    "xlsx": as_xlsx([["Members", None, None], *ROWS]),
}


@pytest.mark.parametrize("variation", VARIATIONS)
def test_the_same_list_however_it_was_saved(club, load, variation):
    said = load(VARIATIONS[variation])
    assert roll(club) == MEMBERS, said
    assert ("Line 4: Not imported: this is a row of totals" in said) == (variation == "totals")
    assert "New: 0. Changed: 0. Unchanged: 2." in load(VARIATIONS[variation])


def test_one_of_several_sheets_is_the_organiser_s_choice(club, load):
    content = workbook(
        Old={"A1": "name", "A2": "Gone"}, New={"C3": "name", "C4": "Here", "C6": "x" * 81}
    )
    assert "Old, New" in load(content)
    assert "Line 6:" in load(content, "--sheet", "New")


@pytest.mark.parametrize(
    ("row", "words"),
    [
        (",3,", "name is missing"),
        ("---,9,", "name is missing"),
        ("B,seven,", "whole number"),
        ("B,1.000,", "whole number"),
        ("B,7,", "Line 2 has this number"),
        ("B,1,", "belongs to Ivan"),
        ("B,,nowhere", "not an e-mail"),
        ("Ivan,,", "Ivan (#1), Ivan (#2)"),
        ("Petrov, Ivan,3,a@example.org", "more cells"),
        ('"Open,3,', "quotation mark"),
        ("B\x1b,3,", "control characters"),
        ("#ССЫЛКА!,3,", "formula under “name” has no value"),
    ],
)
def test_one_bad_row_refuses_the_file(club, load, row, words):
    club.add("Ivan"), club.add("Ivan")
    assert re.search(f"^REFUSED.*Line 4: [^\n]*{re.escape(words)}", load(CSV + row), re.DOTALL)
    assert len(roll(club)) == 2


@needs_libreoffice
@pytest.mark.any_database
@pytest.mark.parametrize("kind", ["xlsx", "ods", "xls", "csv"])
def test_a_formula_is_its_value_and_a_failed_one_is_a_bad_row(club, load, tmp_path, kind):
    good = {"A1": "name", "B1": "number", "A2": '="An"&"na"', "B2": "=3+4", "C2": "=NA()"}
    good |= {"A3": "Boris", "B3": '=""'}
    (sound := tmp_path / "sound.xlsx").write_bytes(workbook(S=good))
    bad = good | {"A4": "=NA()", "A5": "Vera", "B5": "=1/0", "A6": "=SQRT(-1)"}
    (failed := tmp_path / "failed.xlsx").write_bytes(workbook(S=bad))
    sound, failed = convert(tmp_path, kind, sound, failed)
    named = re.findall(r"Line (\d): The formula under “(\w+)”", load(failed.read_bytes()))
    assert (named, roll(club)) == ([("4", "name"), ("5", "number"), ("6", "name")], [])
    load(sound.read_bytes())
    assert roll(club) == [("Anna", 7, None), ("Boris", 8, None)]


def test_a_formula_that_was_never_calculated_is_a_bad_row(load):
    assert "Line 3: The formula" in load(workbook(S={"A1": "name", "A2": "Anna", "A3": "=A2"}))


def bomb():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 70_000_000)
    return file.getvalue()


@pytest.mark.any_database
@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: b"name\n" + b"x" * 5_300_000, "larger than 5 MB"),
        (lambda: "name\n" + "x\n" * 20_001, "more than 20000 rows"),
        (bomb, "unpacks to too much"),
        (lambda: workbook(S={"A1": "name", "XFD1048576": "far"}), "too (large|much)"),
        (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a spreadsheet"),
        (lambda: as_xlsx(ROWS)[:900], "not a spreadsheet"),
        (lambda: "Dear members", "No row has the headers"),
        (lambda: "", "The file is empty"),
    ],
)
def test_what_is_refused_at_once(load, make, words):
    assert re.search(words, load(make()))


def test_a_curly_apostrophe_is_the_same_name(club, load):
    club.add("O'Neil")
    assert "Unchanged: 1" in load("name\nO’Neil\n")


def test_a_dry_run_saves_nothing(club, load):
    assert "new: Anna Keller (#12)" in load(CSV, "--dry-run")
    assert roll(club) == []


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_export_imports_back_unchanged(club, root, olga, desk, tmp_path, kind):
    for name in AWKWARD:
        club.add(name, email="-a@example.org")
    content, other = (
        desk.get(f"/admin/players/club/riverside/export/members.{kind}").content,
        Club(root, olga, "hill"),
    )
    run = importer(tmp_path, "import_members")
    assert f"Unchanged: {len(AWKWARD)}" in run("riverside", content)
    run("hill", content)
    assert roll(other) == roll(club)


@needs_libreoffice
@pytest.mark.any_database
@pytest.mark.long
def test_libreoffice_runs_no_formula_and_its_own_files_import(club, root, olga, desk, tmp_path):
    league = club.league("swiss", ["=1+1", "Семён"])
    league.first_wins(league.pair(1))
    pages = {
        "members": "players/club/riverside",
        **dict.fromkeys(["results", "standings"], f"leagues/league/{league.id}"),
    }
    files = []
    for kind in ("csv", "xlsx"):
        for what, page in pages.items():
            files.append(tmp_path / f"{what}-{kind}.{kind}")
            files[-1].write_bytes(desk.get(f"/admin/{page}/export/{what}.{kind}").content)
    as_in_the_dialog = ["--infilter=CSV:44,34,76"]  # with no window, it does not look for a BOM
    for saved in convert(tmp_path, "xlsx", *files[:3], reading=as_in_the_dialog) + convert(
        tmp_path, "xlsx", *files[3:]
    ):
        cells = [cell for row in load_workbook(saved).active.iter_rows() for cell in row]
        assert "f" not in {cell.data_type for cell in cells}
        assert "=1+1" in str([cell.value for cell in cells])
        assert "Семён" in str([cell.value for cell in cells])
        assert -41 in [cell.value for cell in cells] or "standings" not in saved.name
    other = Club(root, olga, "hill")
    importer(tmp_path, "import_members")("hill", convert(tmp_path, "ods", files[3])[0].read_bytes())
    assert roll(other) == roll(club)


def test_the_admin_previews_and_asks_before_it_imports(club, desk):
    page = "/admin/players/club/riverside/import/"
    asked = desk.post(
        page, {"file": SimpleUploadedFile("a.csv", "name\nЯн\n".encode("cp1251")), "confirm": "1"}
    )
    form = {"held": asked.context["form"]["held"].value(), "encoding": "windows-1251"}
    assert "encoding is unclear" in asked.text
    assert ("Ян (#1)" in desk.post(page, form).text, roll(club)) == (True, [])
    assert desk.post(page, {**form, "confirm": "1"}).status_code == 302
    assert roll(club) == [("Ян", 1, None)]
    assert (
        desk.get("/admin/players/club/riverside/export/template.csv").content
        == b"\xef\xbb\xbfname,number,email\r\n"
    )


@pytest.mark.any_database
@pytest.mark.long
def test_a_large_file_in_a_browser_and_the_command_s_exit_status(tmp_path, page):
    (big := tmp_path / "big.csv").write_text(
        "name,notes\n" + "".join(f"M{n},{'x' * 3000}\n" for n in range(500))
    )
    with Server(tmp_path) as server:
        club = Club(root := server.superuser(), root)
        page.goto(f"{server.url}/admin/players/club/riverside/import/")
        page.get_by_label("Username").fill("root")
        page.get_by_label("Password").fill("seven-of-matadors")
        page.get_by_text("Log in").click()
        page.get_by_label("A spreadsheet").set_input_files(big)
        page.get_by_text("Preview", exact=True).click()
        page.get_by_text("Import it").click()
        page.get_by_text("New: 500").wait_for()
        assert len(roll(club)) == 500
        assert [
            server.command("import_members", slug, big).returncode for slug in ("riverside", "hill")
        ] == [0, 1]
        big.write_text("name\nZoë\n", encoding="utf-8")
        server.environment["PYTHONIOENCODING"] = "ascii"
        preview = server.command("import_members", "riverside", big, "--dry-run")
        assert "new: Zo\\xeb" in preview.stdout
