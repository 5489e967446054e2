#include <fmt/format.h>

#include <string>
#include <vector>

#include "rules/book/export.hpp"
#include "rules/book/settings.hpp"
#include "sim/trace.hpp"
#include "tests/sim/small_game.hpp"
#include "tests/support/scratch.hpp"

namespace sandtable::test {
namespace {

SmallGame card_table() {
  return {.attributes = R"("n": 2, "hand": {"holds": "orders"}, "played": {"holds": "orders", "of": "game"},
                           "chits": {"holds": "bag", "of": "side"}, "last": {"one_of": "orders", "of": "game"})",
          .rules = R"("params": {"rallies": 1},
            "decks": {"orders": {"cards": {"advance": 3, "volley": {"copies": 2, "bonus": 1, "harm": "d3"},
                                           "rally": {"copies": "rallies", "bonus": 5}, "rout": 0}},
                      "bag": {"cards": {"white": {}, "black": {}}}})"};
}

// Listed suit by suit, so that no two cards of a rank lie together.
SmallGame pack_of_52(const std::string& line) {
  std::string cards;
  for (const char* suit : {"clubs", "diamonds", "hearts", "spades"}) {
    for (int rank = 1; rank <= 13; ++rank)
      cards += fmt::format(R"({0}"{1}_{2}": {{"suit": "{1}", "rank": {2}}})", cards.empty() ? "" : ", ", suit, rank);
  }
  return {.steps = '"' + line + '"',
          .attributes = R"("hand": {"holds": "pack"})",
          .rules = R"("decks": {"pack": {"cards": {)" + cards + "}}}"};
}

void check_cards(const std::string& line, double expected) {
  check_line(card_table(), line, expected);
  CHECK(any_disagreement(book_from(card_table().with_steps('"' + line + '"').text()), 50) == "");
}

TEST_CASE("cards are drawn by their copies, and are not put back") {
  check_cards("let card = draw from orders; out = card is volley", 2.0 / 6);
  check_cards("out = (draw from orders).bonus", 7.0 / 6);
  check_cards("out = draw from orders is volley and draw from orders is volley", 2.0 / 6 / 5);
  check_cards("draw n + 1 from orders into hand; out = count(c in hand where c is advance)", 1.5);
  check_cards("draw 2 from orders; out = 10 * count(orders) + count(orders.discards)", 42);
  check_cards("draw 0 - n from orders into hand; out = count(hand)", 0);
  check_cards("last = draw from orders into hand; out = last in hand", 1);
  check_cards("draw 2 from bag into chits; out = white in red.chits and black in chits", 1);
}

TEST_CASE("an empty deck takes back its discards, but not what is in hands") {
  check_cards("draw 7 from orders; out = 10 * count(orders) + count(orders.discards)", 51);
  check_cards("put rally from orders into hand; draw 5 from orders; out = draw from orders is rally", 0);
  check_cards("draw 2 from orders; draw from orders into hand; reshuffle orders; out = count(orders)", 5);
  check_cards(
      "draw 9 from orders into hand; let c = draw from orders; discard c from hand; out = count(hand) + (c is none)",
      7);
  check_cards("draw 4 from orders into hand; discard all from hand; out = count(orders.discards) - count(hand)", 4);
  check_cards(
      "draw 4 from orders into hand; put all from hand into hand; put all from hand into played; "
      "draw 1 from played; out = count(played)",
      3);
}

TEST_CASE("a hand is a group") {
  const std::string all = "draw 6 from orders into hand; out = ";
  check_cards(all + "count(volley hand) + 10 * any(hand where it is rout)", 2);
  check_cards(all + "total(hand, it.bonus)", 7);
  check_cards(all + "total(hand where it.bonus < n, it.bonus * n)", 4);
  check_cards(all + "total(hand, it.harm) == 6", 1.0 / 9);
  check_cards(all + "highest(hand, it.bonus) is rally and lowest(hand, it.bonus) is advance", 1);
  check_cards(all + "highest(hand where it.bonus < n, it.bonus * n) is volley", 1);
  check_cards(all + "first(hand where it.bonus > 0) is volley and first(hand where it.bonus > 9) is none", 1);
  check_cards(all + "random(hand) is advance", 0.5);
  check_cards(all + "(random(hand where it.bonus > 0) is volley) + count(hand)", 6 + 2.0 / 3);
  check_cards("out = random(hand) is none and highest(hand, it.bonus) is none", 1);
}

TEST_CASE("a loop meets each card that the hand had when it began") {
  const auto looping = [](const std::string& loop) {
    return card_table().with_steps(R"("draw 6 from orders into hand", {"for_each": )" + loop + "}");
  };
  check_result(looping(R"("c in hand where c.bonus > 0", "do": "out = 10 * out + c.bonus")"), 115);
  check_result(looping(R"("c in hand", "order": "highest c.bonus", "do": "out = 10 * out + c.bonus")"), 511000);
  check_result(looping(R"("hand", "order": "random", "do": "out = it.bonus")"), 7.0 / 6);
  check_result(looping(R"("c in hand", "do": "discard c from hand; draw from orders into hand; out += 1")"), 6);
  SmallGame stopped = looping(R"("c in hand", "do": "out += 1; stop")");
  stopped.turn = R"("limit": 3)";
  check_result(stopped, 3);
}

TEST_CASE("exact deals only the kinds of card that the rules tell apart") {
  const auto check_deal = [](const std::string& question, double expected, std::uint64_t most_states) {
    INFO(question);
    const rules::Program program = pack_of_52("draw 5 from pack into hand; out = " + question).program();
    REQUIRE(sim::solve_exactly(program).states <= most_states);
    CHECK(Solved(program)["result"] == exactly(expected));
  };
  constexpr double hands = 2'598'960;
  check_deal("count(c in hand where c.suit is hearts) == 2", 78 * 9139 / hands, 15);
  check_deal("any(c in hand where count(o in hand where o.suit is c.suit) == 5)", 5148 / hands, 70);
  check_deal("count(c in hand where count(o in hand where o.rank == c.rank) == 2) == 4", 123'552 / hands, 2380);
  check_deal("highest(hand, it.rank).rank == 13", 1 - 1'712'304 / hands, 2380);
  check_deal("hearts_1 in hand", 5.0 / 52, 15);
}

TEST_CASE("cards are kept apart where their order or their names matter") {
  const auto check_pair = [](const std::string& rest, double expected) {
    check_result(pack_of_52("draw 2 from pack into hand; " + rest), expected);
  };
  // Of two cards, the first in the list is an ace in 51 + 38 + 25 + 12 of the 1,326 pairs.
  check_pair("out = first(hand).rank == 1", 126.0 / 1326);
  check_pair("out = random(hand) is random(hand)", 0.5);
  check_result(pack_of_52("put hearts_7 from pack into hand; out = total(hand, it.suit is hearts)"), 1);
}

TEST_CASE("a mistake with cards is told with the form to write") {
  for (const auto& [line, expected] : std::vector<Case>{
           {"draw 2 from ordres into hand", "'ordres' is not a deck or a hand; did you mean 'orders'?"},
           {"draw 2 from orders into n", R"(a hand is an attribute with "holds")"},
           {"draw 2 from orders into chits", "'chits' holds cards of 'bag', but these are of 'orders'"},
           {"draw 2 from orders to hand", "expected 'into'"},
           {"draw 2 cards", "as in 'draw 2 from orders into hand'"},
           {"let c = draw 2 from orders", "a formula draws one card"},
           {"out = draw from orders.bonus", "write (draw from orders).bonus"},
           {"out = (draw from orders).bonsu", "the cards of 'orders' have no column 'bonsu'; did you mean 'bonus'?"},
           {"out = draw from orders is white", "the deck 'orders' has no card 'white'"},
           {"discard 2 from hand", "'draw 2 from hand'"},
           {"discard white from hand", "has no card 'white'"},
           {"discard volley from hand", "the card is not there"},
           {"put volley from hand", "expected 'into'"},
           {"reshuffle hand", "only a deck is reshuffled"},
           {"out = hand", "'hand' holds cards; use it as in count(hand)"},
           {"hand = 2", "'hand' holds cards"},
           {"out = orders", "'orders' is a deck"},
           {"out = nearest(hand)", "'nearest' is for figures"},
           {"out = highest(hand, it.harm).bonus", "cannot throw dice"}}) {
    check_refused(card_table(), line, expected);
  }
  for (const auto& [overlay, expected] : std::vector<Case>{
           {R"({"params": {"rallies": -1}})", "this is -1, but a card has from 0 to 1000 copies"},
           {R"({"decks": {"bag": {"cards": {"white": "d6"}}}})", "before play"},
           {R"({"decks": {"bag": {"grey": 2}}})", R"(a card belongs inside "cards")"},
           {R"({"attributes": {"hand": {"holds": "order"}}})", "there is no deck 'order'; did you mean 'orders'?"},
           {R"({"attributes": {"hand": {"start": 5}}})", "'draw 5 from orders into hand'"}}) {
    check_says(refusal_of([&, text = overlay] { rules::compile(book_from(card_table().text(), {text})); }), expected);
  }
}

TEST_CASE("a file's own names win over the words for cards") {
  const SmallGame game{.attributes = R"("hand": 1, "from": 2, "put": 3, "into": 4)",
                       .rules = R"json("values": {"reshuffle": "from + 1"},
                         "tables": {"luck": {"throw": "d2", "rows": {"1": "draw from reserve", "2": "draw 2 from reserve"}}},
                         "actions": {"draw": "out += hand", "discard(all)": "out += all"})json"};
  check_line(game, "draw; discard(from); put = put + from; out += put + into + reshuffle", 15);
  check_line(game, "let draw = 4; out = draw - from", 2);
  check_line(game, "out = throw on luck is 'draw from reserve'", 0.5);
}

TEST_CASE("a deck reads the same from a sheet, and from its own export") {
  const rules::Rulebook written = book_from(card_table().text());
  const Scratch scratch;
  for (const std::string& sheet :
       {std::string("Card;Bonus;Qty;Harm\r\nAdvance;;3;\r\nVOLLEY;1;2;d3\r\nRally;5;Rallies;-\r\nRout;;0;\r\n"),
        rules::profile_sheet(written.profiles[0])}) {
    const std::string overlay =
        fmt::format(R"({{"decks": {{"orders": {{"file": "{}"}}}}}})", scratch.write("orders.csv", sheet));
    CHECK(rules::fingerprint(book_from(card_table().text(), {overlay})) == rules::fingerprint(written));
  }
}

TEST_CASE("the copies of a card can be set, and written as an overlay") {
  const std::string text = card_table().with_steps(R"("out = draw from orders is rout")").text();
  const std::vector<rules::Setting> settings{rules::parse_setting("orders.rout.copies=2")};
  const rules::Rulebook changed = rules::with_settings(book_from(text), settings);
  CHECK(Solved(rules::compile(changed))["result"] == exactly(0.25));
  const std::string overlay = rules::overlay_text(book_from(text), settings, "");
  CHECK(rules::fingerprint(book_from(text, {overlay})) == rules::fingerprint(changed));
}

TEST_CASE("a replay shows each hand, and takes cards by name") {
  const rules::Program program =
      card_table().with_steps(R"("draw 3 from orders into hand; out = d6")").program({.narrate = true});
  const sim::Trace trace = sim::trace_typed(program, {"volley", "Advance", "volley", "4"});
  CHECK(std::ranges::find(trace.moments, "hand", &sim::Moment::name)->after == "advance, volley x2");
  CHECK(trace.moments.back().after == "4");
  CHECK(sim::trace_typed(program, {"volley"}).wants_card);
  check_says(refusal_of([&] {
               sim::trace_typed(program, {"rally", "rally"});
             }),
             "throw number 2 is rally, but a card of 'orders' is drawn then, from among advance x3, volley x2");
}

}  // namespace
}  // namespace sandtable::test
