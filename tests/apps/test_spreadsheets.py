"""CSV and xlsx files of the real commands, as LibreOffice opens them in English and in German."""

import json
import subprocess
import unittest
import xml.etree.ElementTree as ElementTree

from harness import AWKWARD, AWKWARD_NAMES, ProgramTest, find

OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

SETTINGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N"><prop oor:name="ooSetupSystemLocale"><value>{}</value></prop></item>
</oor:items>"""

# Text that a spreadsheet changes unless it is guarded.
TEMPTING = ["TRUE", "WAHR", "#N/A", "1 Mai", "2 May", "5 pm", "£5", "5 €", "$5", "_x0041_", "_x41_x0042_", "007"]

COMMANDS = {
    "tempting": ["run", AWKWARD, "--with", "names.json"],
    "run": ["run", AWKWARD],
    "sweep": ["sweep", AWKWARD, "--vary", "=1+1.bonus=-10:10:10"],
    "grid": ["sweep", AWKWARD, "--vary", "skill=20:90:10", "--vary", "wind=0:10:5", "--measure", "hit_rate"],
    "compare": ["compare", AWKWARD, "--set", "skill=30"],
    "sensitivity": ["sensitivity", AWKWARD, "--measure", "hit_rate"],
    "tune": ["tune", AWKWARD, "--vary", "skill=20:70", "--target", "hit_rate=0.5"],
}


class Cell:
    def __init__(self, element):
        self.kind = element.get(OFFICE + "value-type")
        self.formula = element.get(TABLE + "formula")
        self.shown = "".join("".join(line.itertext()) for line in element.iterfind("{*}p"))
        self.number = float(element.get(OFFICE + "value", "nan"))


def read_sheets(document):
    def cells(row):
        for element in row:
            yield from [Cell(element)] * min(int(element.get(TABLE + "number-columns-repeated", "1")), 300)

    return {
        sheet.get(TABLE + "name"): [list(cells(row)) for row in sheet.iter(TABLE + "table-row")]
        for sheet in document.iterfind(f"{OFFICE}body/{OFFICE}spreadsheet/{TABLE}table")
    }


class InEnglish(ProgramTest):
    locale, dialect, separator, point = "en-US", "comma", ",", "."

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        figures = {"sides": {"reds": {"figures": dict.fromkeys(TEMPTING, {})}}}
        (cls.folder / "names.json").write_text(json.dumps(figures))
        for name, command in COMMANDS.items():
            outputs = [f"--{kind}={name}.{kind}" for kind in ("csv", "xlsx", "json")]
            done = cls.sandtable(*command, "--trials", "500", "--csv-dialect", cls.dialect, *outputs)
            assert "[WARNING]" not in done.stderr, done.stderr  # libxlsxwriter's complaints
        (cls.folder / "profile/user").mkdir(parents=True)
        (cls.folder / "profile/user/registrymodifications.xcu").write_text(SETTINGS.format(cls.locale))
        # UTF-8, in the locale's language, and as eager as Excel to find dates.
        cls.convert("csv", f"--infilter=Text - txt - csv (StarCalc):{ord(cls.separator)},34,76,1,,0,false,true")
        cls.convert("xlsx")

    @classmethod
    def convert(cls, kind, *options):
        profile = f"-env:UserInstallation={(cls.folder / 'profile').as_uri()}"
        command = [find("soffice", "libreoffice"), profile, "--headless", *options, "--convert-to", "fods"]
        files = [f"{name}.{kind}" for name in COMMANDS]
        subprocess.run([*command, "--outdir", kind, *files], cwd=cls.folder, capture_output=True, check=True)

    def opened(self, kind, name):
        return ElementTree.parse(self.folder / kind / f"{name}.fods").getroot()

    def results(self, name):
        return json.loads((self.folder / f"{name}.json").read_text(encoding="utf-8"))

    def assert_cell(self, cell, expected):
        self.assertIsNone(cell.formula)
        if expected in (None, ""):
            self.assertEqual(cell.shown, "")
        elif isinstance(expected, str):
            self.assertEqual(cell.shown.removeprefix("'"), expected)
            self.assertTrue(cell.kind == "string" or expected.isdigit(), expected)
        else:
            self.assertIn(cell.kind, ("float", "percentage"), cell.shown)
            self.assertAlmostEqual(cell.number, expected, delta=abs(expected) * 1e-9)

    def test_every_cell_equals_the_json(self):
        for kind in ("csv", "xlsx"):
            for name in COMMANDS:
                with self.subTest(kind=kind, command=name):
                    results = self.results(name)
                    expected = [results["columns"]] + [list(row.values()) for row in results["rows"]]
                    sheet = next(iter(read_sheets(self.opened(kind, name)).values()))
                    self.assertGreaterEqual(len(sheet), len(expected))
                    for cells, values in zip(sheet, expected):
                        self.assertGreaterEqual(len(cells), len(values))
                        for cell, value in zip(cells, values):
                            self.assert_cell(cell, value)

    def test_the_files_hold_the_awkward_cases(self):
        rows = self.results("run")["rows"]
        self.assertLessEqual(set(AWKWARD_NAMES), {value for row in rows for value in row.values()})
        self.assertLessEqual(set(TEMPTING), {row["level"] for row in self.results("tempting")["rows"]})
        self.assertIsNone(next(row for row in rows if row["measure"] == "misfire_rate")["value"])
        self.assertEqual(self.results("sweep")["rows"][0]["=1+1.bonus"], -10)

    def test_rates_show_as_percentages_in_the_locale(self):
        sheet = read_sheets(self.opened("xlsx", "run"))["Results"]
        value = next(row[1] for row in sheet if row[0].shown == "hit_rate")
        self.assertEqual(value.shown, f"{value.number:.2%}".replace(".", self.point))

    def test_every_workbook_has_charts_and_says_how_it_was_made(self):
        for name in COMMANDS:
            with self.subTest(name):
                document = self.opened("xlsx", name)
                self.assertIsNotNone(document.find(".//{*}plot-area/{*}series"))
                rules = {row[0].shown: row[1].shown for row in read_sheets(document)["Rules"] if len(row) > 1}
                self.assertEqual(rules["Command"], self.results(name)["command_line"])
                self.assertEqual((rules["Seed"], rules["wind"]), ("1", "5"))


class InGerman(InEnglish):
    locale, dialect, separator, point = "de-DE", "semicolon", ";", ","


if __name__ == "__main__":
    unittest.main()
