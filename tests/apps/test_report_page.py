"""The HTML reports of the real commands, in a browser with no network."""

import json
import struct
import time
import unittest
import xml.etree.ElementTree as ElementTree

from harness import AWKWARD, AWKWARD_NAMES, BrowserTest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

COMMANDS = {
    "run": ["run", AWKWARD],
    "curves": ["sweep", AWKWARD, "--vary", "skill=20,30,60"],
    "grid": ["sweep", AWKWARD, "--vary", "skill=20:90:10", "--vary", "wind=0:18:2"],
    "compare": ["compare", AWKWARD, "--set", "skill=50"],
    "sensitivity": ["sensitivity", AWKWARD, "--measure", "hit_rate"],
    "tune": ["tune", AWKWARD, "--vary", "skill=20:70", "--target", "hit_rate=0.5"],
    "ambush": ["run", "bridge_ambush"],
    "generals": ["run", "generals"],
}

# What each chart shows, read back from where its marks lie on its axes and not from the numbers that it was given.
READ_CHARTS = """
return [...document.querySelectorAll("canvas")].map((canvas, index) => {
  const chart = Chart.getChart(canvas);
  const axis = chart.options.indexAxis === "y" ? "x" : "y";
  const scale = chart.scales[axis];
  const pixels = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
  let coloured = 0;
  for (let at = 0; at < pixels.length; at += 4) coloured += Math.abs(pixels[at] - pixels[at + 2]) > 40;
  const {kind, title, labels} = reportData.charts[index];
  const marks = chart.data.datasets.map((_, set) => chart.getDatasetMeta(set).data);
  const drawn = marks.map((set) => set.map((mark) => scale.getValueForPixel(mark[axis])));
  return {kind, title, labels, coloured, drawn};
});
"""

PRINT = """
dispatchEvent(new Event("beforeprint"));
return [...document.querySelectorAll(".printed svg")].map((svg) => svg.outerHTML);
"""

CELLS_OFF_SCREEN = """
const hinted = (cell) => cell.closest(".scrolls").previousElementSibling.matches(".sideways:not([hidden])");
return [...document.querySelectorAll("section td")]
  .filter((cell) => cell.getBoundingClientRect().right > innerWidth && !(cell.closest("#rules") && hinted(cell)))
  .map((cell) => cell.textContent);
"""


class ReportPage(BrowserTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        for name, command in COMMANDS.items():
            cls.sandtable(*command, "--trials", "500", "--html", f"{name}.html", "--json", f"{name}.json")

    def results(self, name):
        return json.loads((self.folder / f"{name}.json").read_text(encoding="utf-8"))

    def charts(self, name, kind=None):
        self.open(f"{name}.html")
        return [chart for chart in self.browser.execute_script(READ_CHARTS) if kind in (None, chart["kind"])]

    def assert_drawn(self, drawn, expected):
        self.assertEqual(len(drawn), len(expected))
        for mark, number in zip(drawn, expected):
            self.assertAlmostEqual(mark, number, places=5)

    def figure_of_men(self):
        index = [chart["labels"] for chart in self.charts("run")].index(AWKWARD_NAMES)
        return self.browser.find_elements(By.CSS_SELECTOR, "figure:has(canvas)")[index]

    def test_every_page_opens_with_its_finding_and_draws_its_charts(self):
        for name in COMMANDS:
            with self.subTest(name):
                charts = self.charts(name)
                self.assertTrue(charts)
                self.assertEqual([chart["title"] for chart in charts if chart["coloured"] == 0], [])
                finding = self.browser.find_element(By.CLASS_NAME, "finding").text
                self.assertEqual(finding, self.results(name)["findings"][0])

    def test_every_page_fits_a_phone_and_prints_its_charts_as_drawings(self):
        for name in COMMANDS:
            with self.subTest(name):
                self.open(f"{name}.html", width=360)
                self.assertLessEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), 360)
                drawings = self.browser.execute_script(PRINT)
                self.assertEqual(len(drawings), len(self.browser.find_elements(By.TAG_NAME, "canvas")))
                for drawing in drawings:
                    self.assertIn("<text", drawing)
                    self.assertNotIn("NaN", drawing)

    def test_bars_end_at_their_values(self):
        values = {row["level"]: row["value"] for row in self.results("run")["rows"] if row["family"] == "hit_rate"}
        (chart,) = [chart for chart in self.charts("run", "bars") if chart["labels"] == AWKWARD_NAMES]
        self.assert_drawn(chart["drawn"][0], [values[name] for name in AWKWARD_NAMES])

    def test_a_curve_and_its_band_follow_the_sweep(self):
        rows = self.results("curves")["rows"]
        chart = next(chart for chart in self.charts("curves", "curves") if "Hit rate" in chart["title"])
        for line, column in zip(chart["drawn"], ["hit_rate", "hit_rate.low", "hit_rate.high"]):
            self.assert_drawn(line, [row[column] for row in rows])

    def test_a_difference_lies_where_the_table_says(self):
        rows = {row["measure"]: row for row in self.results("compare")["rows"]}
        rates, averages = self.charts("compare", "differences")
        self.assert_drawn(rates["drawn"][0], [rows[name]["difference"] for name in rates["labels"]])
        relative = [rows[name]["difference"] / abs(rows[name]["base"]) for name in averages["labels"]]
        self.assert_drawn(averages["drawn"][0], relative)

    def test_the_contour_crosses_between_cells_in_proportion(self):
        self.assertTrue(self.charts("grid", "heat_map"))
        series = [{"points": [{"value": value} for value in row]} for row in ([0.4, 0.8], [0.2, 0.6])]
        grid = {"labels": [1, 2], "series": series}
        ((start, end),) = self.browser.execute_script("return contour(arguments[0], 0.5)", grid)
        self.assert_drawn(start + end, [0.25, 0, 0.75, 1])

    def test_a_heat_map_shows_only_certainties_as_0_or_100(self):
        self.open("grid.html")
        points = [{"value": value, "low": None, "high": None} for value in (0, 0.004, 0.5, 0.997, 1)]
        points.append({"value": 0, "low": 0, "high": 0.019})
        script = "return arguments[0].map((point) => heatText({unit: 'percent'}, [0, 1], point))"
        self.assertEqual(self.browser.execute_script(script, points), ["0%", "<1%", "50%", ">99%", "100%", "<2%"])

    def test_names_stay_text(self):
        figure = self.figure_of_men()
        self.assertEqual(self.browser.title, '</title><b>Match & "rematch"')
        self.assertEqual(self.browser.find_elements(By.TAG_NAME, "b"), [])
        figure.find_element(By.TAG_NAME, "summary").click()
        self.assertEqual([cell.text for cell in figure.find_elements(By.CSS_SELECTOR, "td:first-child")], AWKWARD_NAMES)

    def test_assumptions_are_marked_in_the_rules(self):
        self.open("run.html")
        marked = self.browser.find_elements(By.CSS_SELECTOR, "#rules .marked td:first-child")
        self.assertEqual([cell.text for cell in marked], ["skill"])

    def test_hovering_tells_the_value_with_its_interval(self):
        figure = self.figure_of_men()
        canvas = figure.find_element(By.TAG_NAME, "canvas")
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", canvas)
        ActionChains(self.browser).move_to_element(canvas).perform()
        read_tooltip = "return Chart.getChart(arguments[0]).tooltip.body?.[0].lines[0]"
        told = self.wait_for(lambda: self.browser.execute_script(read_tooltip, canvas))
        self.assertIn("% ± ", told)
        self.assertIn(told, figure.find_element(By.TAG_NAME, "table").get_attribute("textContent"))

    def save(self, figure, folder):
        saved = self.folder / folder
        self.browser.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(saved)})
        for button in figure.find_elements(By.TAG_NAME, "button"):
            button.click()
        return [self.wait_for(lambda: next(saved.glob(pattern), None)) for pattern in ("*.svg", "*.png")]

    def test_a_chart_is_saved_as_svg_and_png(self):
        svg, png = self.save(self.figure_of_men(), "saved")
        texts = [element.text for element in ElementTree.parse(svg).iterfind(".//{*}text")]
        self.assertLessEqual(set(AWKWARD_NAMES), set(texts))
        self.assertEqual(struct.unpack(">1x3s12xI", png.read_bytes()[:20]), (b"PNG", 1600))

    def test_a_saved_picture_names_its_scenario_and_keeps_its_caption(self):
        self.open("compare.html")
        figure = self.browser.find_element(By.TAG_NAME, "figure")
        svg, _ = self.save(figure, "captioned")
        words = " ".join(element.text for element in ElementTree.parse(svg).iterfind(".//{*}text"))
        for part in self.browser.find_elements(By.CSS_SELECTOR, "h1, header .caption"):
            self.assertIn(part.text, words)
        self.assertIn(figure.find_element(By.CLASS_NAME, "caption").text, words)

    def test_a_hidden_series_stays_hidden_when_resized_saved_or_printed(self):
        self.open("curves.html")
        figure = self.browser.find_element(By.TAG_NAME, "figure")
        canvas = figure.find_element(By.TAG_NAME, "canvas")
        blues = "#e69f00"
        self.assertIn(blues, self.browser.execute_script(PRINT)[0])
        box = self.browser.execute_script("return Chart.getChart(arguments[0]).legend.legendHitBoxes[1]", canvas)
        offset = (box["left"] + 5 - canvas.rect["width"] / 2, box["top"] + 5 - canvas.rect["height"] / 2)
        ActionChains(self.browser).move_to_element_with_offset(canvas, *offset).click().perform()
        self.wait_for(lambda: blues not in self.browser.execute_script(PRINT)[0] or None)
        self.browser.execute_script("document.body.style.width = '700px'; dispatchEvent(new Event('resize'))")
        drawing = self.save(figure, "hidden")[0].read_text(encoding="utf-8")
        self.assertEqual([part in drawing for part in ("#0072b2", ">reds<", blues, ">blues<")], [True, True, False, False])

    def test_no_column_is_off_a_phones_screen_without_a_hint(self):
        for name in COMMANDS:
            with self.subTest(name):
                self.open(f"{name}.html", width=390)
                self.assertEqual(self.browser.execute_script(CELLS_OFF_SCREEN), [])
        self.open("grid.html", width=390)
        self.browser.find_element(By.CSS_SELECTOR, "figure summary").send_keys(" ")
        self.wait_for(lambda: "sideways" in self.browser.find_element(By.TAG_NAME, "figure").text or None)

    def wait_for(self, find):
        deadline = time.monotonic() + 60
        while (found := find()) is None:
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)
        return found


if __name__ == "__main__":
    unittest.main()
