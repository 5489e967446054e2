"""The JSON Schema takes every shipped file and refuses what the reader refuses."""

import json
import re
import unittest
from pathlib import Path

import jsonschema

ROOT = Path(__file__).resolve().parents[2]
SCHEMA = json.loads((ROOT / "schema" / "sandtable.schema.json").read_text(encoding="utf-8"))
STRING = r'("(?:\\.|[^"\\])*")'


def read_rule_file(path: Path) -> object:
    text = path.read_text(encoding="utf-8")
    for ignored in (r"//[^\n]*|/\*.*?\*/", r",(?=\s*[]}])"):
        text = re.sub(f"{STRING}|{ignored}", lambda found: found[1] or "", text, flags=re.DOTALL)
    return json.loads(text)


def faults(rules: object) -> list[str]:
    return [fault.message for fault in jsonschema.Draft7Validator(SCHEMA).iter_errors(rules)]


class SchemaTest(unittest.TestCase):
    def test_it_is_a_schema(self) -> None:
        jsonschema.Draft7Validator.check_schema(SCHEMA)

    def test_shipped_and_frozen_files_are_valid(self) -> None:
        folders = ["scenarios", "tests/frozen/rules", "tests/frozen/play"]
        paths = [path for folder in folders for path in (ROOT / folder).rglob("*.json")]
        self.assertGreater(len(paths), 12)
        for path in paths:
            with self.subTest(path.name):
                self.assertEqual(faults(read_rule_file(path)), [])

    def test_faults_are_found(self) -> None:
        for rules in [
            {"format": 2},
            {"parms": {}},
            {"params": {"ride": 1.5}},
            {"tests": {"hit": {"at_mots": 3}}},
            {"tables": {"chart": {"rows": {"A": {"basis": "guessed"}}}}},
            {"actions": {"act": [{"if": "steady", "do": "stop"}]}},
            {"ground": {"size": [36]}},
            {"sides": {"red": {"figures": {"Ann": {"ammo": [1]}}}}},
        ]:
            with self.subTest(rules):
                self.assertNotEqual(faults(rules), [])


if __name__ == "__main__":
    unittest.main()
