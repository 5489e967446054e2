"""A sweep of two things, read back from each format by the names on its axes, against the CSV."""

import csv
import json
import re
import unittest
import xml.etree.ElementTree as ElementTree
import zipfile

from harness import ProgramTest

# No two points of any sweep below have the same chance, so a figure in the wrong place shows.
GAME = {
    "format": 1,
    "params": {"skill": 5, "wind": 0},
    "attributes": {"stance": {"one_of": ["calm", "angry", "wild"]}, "sight": {"one_of": ["near", "far"]}},
    "values": {"mood": "1 if stance is calm else 23 if stance is angry else 47", "eye": "9 if sight is near else 0"},
    "tests": {"hit": {"throw": "d100", "at_most": "mood + eye + 7 * skill - 2 * wind"}},
    "turn": {"limit": 1, "phases": {"shoot": {"each": "figure", "do": "if passes hit then say Hit"}}},
    "measures": {"hit_rate": {"title": "Hits", "count": "hit.passed", "per": "hit"}},
    "sides": {"red": {"figures": {"Ann": {}}}},
}

SWEEPS = {
    "labels": ("red.stance=calm,angry,wild", "red.sight=near,far"),
    "numbers": ("skill=4,5", "wind=4,5"),
    "numbers_out_of_order": ("skill=5,3,4", "wind=4,5"),
    "labels_then_numbers": ("red.sight=near,far", "skill=3,4,5"),
    "numbers_then_labels": ("skill=3,4,5", "red.sight=near,far"),
    "one_label": ("red.stance=calm,wild", "red.sight=far"),
}
HEAT_MAPS = ["labels", "numbers"]


def point(*settings):
    return frozenset(settings)


class EveryWriter(ProgramTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        (cls.folder / "game.json").write_text(json.dumps(GAME))
        cls.printed = {}
        for name, varies in SWEEPS.items():
            options = [f"--{kind}={name}.{kind}" for kind in ("csv", "json", "html", "xlsx")]
            options += [f"--vary={vary}" for vary in varies]
            cls.printed[name] = cls.sandtable("sweep", "game.json", "--exact", "--measure=hit_rate", *options).stdout

    def text(self, file):
        return (self.folder / file).read_text(encoding="utf-8")

    def of_rows(self, rows):
        return {point(*[f"{key}={row[key]}" for key in list(row)[:2]]): float(row["hit_rate"]) for row in rows}

    def assert_as_in_csv(self, name, found):
        expected = self.of_rows(csv.DictReader(self.text(f"{name}.csv").splitlines()))
        self.assertEqual(len(set(expected.values())), len(expected))
        self.assertEqual(found.keys(), expected.keys())
        for where, value in expected.items():
            self.assertAlmostEqual(found[where], value, msg=f"{name}: {sorted(where)}")

    def of_table(self, headings, rows):
        """The first heading names the rows' axis, and each other is NAME=VALUE."""
        return {
            point(f"{headings[0]}={row[0]}", heading): float(cell[:-1]) / 100 if cell[-1] == "%" else float(cell)
            for row in rows
            for heading, cell in zip(headings[1:], row[1:])
        }

    def test_json(self):
        for name in SWEEPS:
            self.assert_as_in_csv(name, self.of_rows(json.loads(self.text(f"{name}.json"))["rows"]))

    def test_the_charts_of_a_page(self):
        for name in SWEEPS:
            (chart,) = json.loads(re.search(r'id="data">(.*?)</script>', self.text(f"{name}.html"))[1])["charts"]
            self.assertEqual(chart["kind"] == "heat_map", name in HEAT_MAPS)
            found = {
                point(f"{chart['labelTitle']}={label}", f"{chart['seriesTitle']}={series['name']}"): drawn["value"]
                for series in chart["series"]
                for label, drawn in zip(chart["labels"], series["points"])
            }
            self.assert_as_in_csv(name, found)

    def test_the_numbers_under_a_chart(self):
        for name in SWEEPS:
            table = ElementTree.fromstring(re.search(r"Numbers.*?(<table>.*?</table>)", self.text(f"{name}.html"), re.S)[1])
            headings, *rows = [[cell.text for cell in row] for row in table.iter("tr")]
            self.assert_as_in_csv(name, self.of_table(headings, rows))
            if name == "numbers":  # as the heat map lies
                self.assertEqual((headings, rows[0][0]), (["skill", "wind=4", "wind=5"], "5"))

    def test_a_heat_map_in_a_terminal(self):
        for name in HEAT_MAPS:
            lines = self.printed[name].split("\nHits\n")[1].split("·░▒▓█")[0].splitlines()
            (down,), *rows, labels, (across,), _ = [re.sub("[·░▒▓█*]", " ", line).split() for line in lines]
            rows = [[row[0], *[f"{cell}%" for cell in row[1:]]] for row in rows]
            self.assert_as_in_csv(name, self.of_table([down, *[f"{across}={label}" for label in labels]], rows))

    def test_bars_in_a_terminal_say_what_their_labels_are(self):
        self.assertRegex(self.printed["one_label"], r"\nHits\n  red.stance\n  calm .* 36%\n  wild .* 82%\n")

    def sheet(self, name, number):
        with zipfile.ZipFile(self.folder / f"{name}.xlsx") as book:
            strings = ["".join(item.itertext()) for item in ElementTree.fromstring(book.read("xl/sharedStrings.xml"))]
            sheet = ElementTree.fromstring(book.read(f"xl/worksheets/sheet{number}.xml"))
        rows = [[cell for cell in row if cell.findtext("{*}v")] for row in sheet.iterfind(".//{*}row")]
        return [[strings[int(cell[0].text)] if cell.get("t") == "s" else cell[0].text for cell in row] for row in rows]

    def test_a_workbook(self):
        for name, varies in SWEEPS.items():
            headings, *rows = self.sheet(name, 1)
            self.assert_as_in_csv(name, self.of_rows(dict(zip(headings, row)) for row in rows))
            _, headings, *rows = self.sheet(name, 3)
            self.assert_as_in_csv(name, self.of_table(headings, rows))
            if name in HEAT_MAPS:
                summary = self.sheet(name, 2)
                (across,), (down, *labels), *rows = summary[summary.index(["Hits"]) + 1 :][: varies[0].count(",") + 3]
                self.assert_as_in_csv(name, self.of_table([down, *[f"{across}={label}" for label in labels]], rows))


if __name__ == "__main__":
    unittest.main()
