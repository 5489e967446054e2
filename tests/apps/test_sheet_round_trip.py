"""Exported tables and rosters come back from LibreOffice meaning what they did."""

import json
import shutil
import subprocess
import unittest

from harness import AWKWARD, ROOT, ProgramTest, find

SCENARIOS = {
    "generals": "generals",
    "ambush": "bridge_ambush",
    "awkward": AWKWARD,
    "frozen": str(ROOT / "tests" / "frozen" / "rules" / "scenario.json"),
}
# The separator, the quote and the encoding; then, on opening, English with dates and formulas detected.
OPEN = "--infilter=CSV:44,34,76,1,,1033,false,true"
SAVE = "csv:Text - txt - csv (StarCalc):59,34,76"


class SheetRoundTrip(ProgramTest):
    def resave(self, paths, folder):
        profile = f"-env:UserInstallation={(self.folder / 'profile').as_uri()}"
        command = [find("soffice", "libreoffice"), profile, "--headless", OPEN, "--convert-to", SAVE, "--outdir", folder]
        subprocess.run(command + paths, cwd=self.folder, capture_output=True, check=True)

    def rules_hash(self, *rules):
        return json.loads(self.sandtable("run", *rules, "--trials", "1", "--json", "-").stdout)["rules_hash"]

    def test_exports_survive_and_typed_bands_are_named_as_dates(self):
        sheets = {}
        for name, scenario in SCENARIOS.items():
            self.sandtable("rules", scenario, "--export", name)
            for sheet in (self.folder / name).glob("*.csv"):
                sheets[f"{name}_{sheet.name}"] = sheet
                shutil.move(sheet, self.folder / f"{name}_{sheet.name}")
        (self.folder / "typed.csv").write_text("result,band\nrash,1/5\nbrave,6 to 100\n", encoding="utf-8")
        self.resave([*sheets, "typed.csv"], "saved")
        self.assertIn(";", (self.folder / "saved" / "generals_chart.csv").read_text(encoding="utf-8"))
        for saved, sheet in sheets.items():
            shutil.move(self.folder / "saved" / saved, sheet)
        for name, scenario in SCENARIOS.items():
            with self.subTest(name):
                self.assertEqual(self.rules_hash(scenario, "--with", f"{name}/sheets.json"), self.rules_hash(scenario))

        shutil.move(self.folder / "saved" / "typed.csv", self.folder / "generals" / "character.csv")
        with self.assertRaisesRegex(AssertionError, "exited 2:\n.*character.csv:2:.* is a date"):
            self.rules_hash("generals", "--with", "generals/sheets.json")


if __name__ == "__main__":
    unittest.main()
