"""The replay page, stepped through in a browser."""

import unittest

from harness import AWKWARD, AWKWARD_NAMES, BrowserTest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

# Steps through the game, comparing the markers as drawn with where the figures are. The first area is a circle.
WATCH_MARKERS = """
const game = JSON.parse(document.getElementById("data").textContent);
const land = document.querySelector("#map .land").getBBox();
const scale = land.width / game.ground.size[0];
const drawn = () => [...document.querySelectorAll("#map .figure")].map((marker) => {
  const {e, f} = new DOMMatrix(marker.style.transform);
  return [(e - land.x) / scale, (land.y + land.height - f) / scale];
});
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const {low, high} = game.ground.areas[0];
const inside = (at) => apart(at, [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2]) <= (high[0] - low[0]) / 2 + 0.002;
const positions = game.figures.map((figure) => figure.at);
const found = {strayed: 0, misplaced: 0, holding: 0, aside: 0};
for (const line of game.lines) {
  const before = drawn();
  document.getElementById("next").click();
  for (const [figure, to] of line.moves) positions[figure] = to;
  drawn().forEach((at, i) => {
    found.strayed += apart(at, before[i]) > 0 && !line.moves.some(([figure]) => figure === i);
    found.misplaced += inside(at) !== inside(positions[i]);
    found.holding += inside(at);
    found.aside += apart(at, positions[i]) > 0.1;
  });
}
return found;
"""


class ReplayPageTest(BrowserTest):
    def replay(self, *arguments, width=1200, height=900):
        self.sandtable("replay", *arguments, "--html", "game.html")
        self.open("game.html", width, height)

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def press(self, button):
        self.browser.find_element(By.ID, button).click()

    def test_steps_cross_boxes_off_and_mark_the_chain(self):
        self.replay("opening_duel", "--dice", "30,13,5,6,54,90,70")
        self.assertEqual(len(self.all("#roster .box")), 60)
        self.assertEqual(self.all("#roster .box.crossed"), [])
        for _ in range(3):
            self.press("next")
        self.assertIn("77%", self.all("#story .now")[0].text)
        self.assertEqual(len(self.all("#map .aim")), 1)
        next(line for line in self.all("#story li") if "62%" in line.text).click()
        self.assertEqual(len(self.all("#roster .box.crossed")), 1)
        self.assertEqual(len(self.all("#map .figure.in-chain")), 2)
        self.assertIn("Grit Steele", self.all("#roster .acting")[0].text)
        self.press("first")
        self.assertEqual(self.all("#roster .box.crossed"), [])

    def test_a_man_who_routs_moves_west_and_is_drawn_hollow(self):
        self.replay("opening_duel", "--dice", "30,13,10,10")
        grit = self.all("#map .figure")[1]
        before = grit.rect["x"]
        ActionChains(self.browser).send_keys(Keys.END).perform()
        WebDriverWait(self.browser, 30).until(lambda _: grit.rect["x"] < before - 50)
        self.assertIn("shaken", grit.get_attribute("class"))

    def test_play_runs_on_until_paused(self):
        self.replay("three_banners")
        self.press("play")
        WebDriverWait(self.browser, 30).until(lambda _: int(self.all("#slider")[0].get_property("value")) >= 2)
        self.press("play")
        self.assertEqual(self.all("#play")[0].text, "Play")

    def test_a_game_with_no_ground_has_cards_and_no_map(self):
        self.replay("generals")
        self.press("last")
        self.assertFalse(self.all("#map")[0].is_displayed())
        self.assertIn("depth", self.all("#roster .card")[0].text)

    def test_names_stay_text(self):
        self.replay(AWKWARD)
        self.press("last")
        for name in AWKWARD_NAMES:
            self.assertIn(name, self.all("#roster")[0].text)
        self.assertEqual(self.all("main b"), [])

    def step(self):
        return int(self.all("#slider")[0].get_property("value"))

    def type(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def test_the_keys_are_on_the_page_and_work_whatever_was_clicked(self):
        self.replay("three_banners")
        for key in ("Space", "←", "→", "Home", "End"):
            self.assertIn(key, self.all("#keys")[0].text)
        for clicked in ("#next", "#first", "#back", "#slider", "#pace", "#follow", "#story li", "#roster .card"):
            with self.subTest(clicked):
                self.all(clicked)[0].click()
                self.type(Keys.ESCAPE)  # shuts a list that the click has opened
                before = self.step()
                self.type(Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
                self.assertEqual(self.step(), before + 1)
                self.all(clicked)[0].click()
                self.type(Keys.ESCAPE, Keys.SPACE)
                self.assertEqual(self.all("#play")[0].text, "Pause")
                self.type(Keys.SPACE)
                self.assertEqual(self.all("#play")[0].text, "Play")
        self.assertEqual(self.all("#pace")[0].get_property("value"), "1100")

    def test_a_button_reached_with_tab_is_still_pressed_by_space(self):
        self.replay("three_banners")
        self.type(Keys.TAB * 4, Keys.SPACE)
        self.assertEqual((self.step(), self.all("#play")[0].text), (1, "Play"))

    def test_a_followed_card_stays_in_view_with_the_map(self):
        for width, height in ((1280, 720), (390, 700)):
            with self.subTest(width):
                self.replay("bridge_ambush", width=width, height=height)
                self.all("#map .figure")[3].click()
                self.type(Keys.END)
                self.assertEqual(self.all("#followed")[0].text, self.all("#roster .card")[3].text)
                self.assertIn("Warrior 4", self.all("#followed")[0].text)
                for part in self.all("#map, #followed .card"):
                    self.assertLessEqual(part.rect["y"] + part.rect["height"], height)
                self.all("#map .figure")[3].click()
                self.assertEqual(self.all("#map .followed"), [])

    def test_the_key_explains_the_map_in_the_games_words(self):
        self.replay("opening_duel", "--dice", "30,13,10,10")
        key = [item.text for item in self.all("#key li")]
        self.assertLessEqual({"indians", "colonials", "routing", "acting", "water", "crossing", "home edge"}, set(key))
        self.assertNotIn("area", key)

    def test_a_marker_moves_only_with_its_figure_and_keeps_to_his_ground(self):
        for trial, width in (("1", 1280), ("2", 390)):
            self.replay("three_banners", "--trial", trial, width=width)
            found = self.browser.execute_script(WATCH_MARKERS)
            self.assertEqual((found["strayed"], found["misplaced"]), (0, 0))
            self.assertGreater(found["holding"], 0)
            self.assertGreater(found["aside"], 0)

    def test_it_fits_a_phone(self):
        self.replay("bridge_ambush", width=375)
        self.assertLessEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), 375)


if __name__ == "__main__":
    unittest.main()
