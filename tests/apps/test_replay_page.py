"""The replay page, stepped through in a browser."""

import unittest

from harness import AWKWARD, AWKWARD_NAMES, BrowserTest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait


class ReplayPageTest(BrowserTest):
    def replay(self, *arguments, width=1200):
        self.sandtable("replay", *arguments, "--html", "game.html")
        self.open("game.html", width)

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

    def test_it_fits_a_phone(self):
        self.replay("bridge_ambush", width=375)
        self.assertLessEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), 375)


if __name__ == "__main__":
    unittest.main()
