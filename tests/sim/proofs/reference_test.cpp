// The shipped games against figures from a separate implementation of their rules.
#include <cmath>

#include "tests/sim/small_game.hpp"

namespace sandtable::test {
namespace {

struct Reference {
  const char* measure;
  double value;
  double standard_error = 0;  // of the reference itself; 0 if it is exact
};
using References = std::vector<Reference>;

References bridge_ambush() {
  return {
      {"win_rate.indians", 0.84260500, 0.00081432},
      {"win_rate.colonials", 0.12920000, 0.00075003},
      {"draw_rate", 0.02819500, 0.00037014},
      {"unfinished_rate", 0.00000000, 0.00000000},
      {"turns", 4.86274000, 0.00236984},
      {"shots", 33.68617000, 0.00789298},
      {"melees", 19.56693000, 0.01460143},
      {"chains", 29.38426000, 0.01328278},
      {"hit_rate", 0.61817580, 0.00018538},
      {"hit_rate.indians", 0.64568209, 0.00024797},
      {"hit_rate.colonials", 0.58917494, 0.00028567},
      {"rout_rate", 0.52848750, 0.00032326},
      {"rout_rate.indians", 0.38070333, 0.00050438},
      {"rout_rate.colonials", 0.75016375, 0.00049803},
      {"out_rate", 0.26744950, 0.00029212},
      {"rally_rate", 0.44877354, 0.00044305},
      {"chain_length", 2.39048559, 0.00078223},
      {"chain_shots", 1.08300209, 0.00049596},
  };
}

References opening_duel() {
  return {
      {"win_rate.indians", 0.001964768267},
      {"win_rate.colonials", 0.007575687187},
      {"draw_rate", 0.000000000000},
      {"unfinished_rate", 0.990459544546},
      {"turns", 1.000000000000},
      {"shots", 1.897380727809},
      {"melees", 0.003358321463},
      {"chains", 0.987911000000},
      {"hit_rate", 0.651219006820},
      {"hit_rate.indians", 0.678301837969},
      {"hit_rate.colonials", 0.594156287685},
      {"rout_rate", 0.011822165988},
      {"rout_rate.indians", 0.007555891521},
      {"rout_rate.colonials", 0.016088440455},
      {"out_rate", 0.000016373593},
      {"rally_rate", 0.878160404350},
      {"chain_length", 1.905915900020},
      {"chain_shots", 1.908361914999},
      {"chain_length_share.1", 0.524921633270},
      {"chain_length_share.2", 0.247969440826},
      {"chain_length_share.3", 0.121489706489},
      {"chain_length_share.4", 0.056584904874},
      {"chain_length_share.5", 0.026648058584},
      {"chain_length_share.6", 0.012232430688},
      {"chain_length_share.7", 0.005591168717},
      {"chain_length_share.8", 0.000410007471},
      {"chain_length_share.9", 0.000328337583},
      {"chain_length_share.10", 0.002151651725},
  };
}

References generals() {
  return {
      {"left_rate", 0.222056689379},
      {"sequence_length", 6.618681226442},
      {"reaction_share.A", 0.225952922468},
      {"reaction_share.B", 0.206147889630},
      {"reaction_share.C", 0.200000000000},
      {"reaction_share.D", 0.193852110370},
      {"reaction_share.E", 0.174047077532},
      {"rallies", 0.457969124825},
      {"charges_led", 0.827272486648},
      {"reinforcements", 1.208546588901},
      {"left_rate.rash", 0.023090194375},
      {"sequence_length.rash", 8.633537349652},
      {"reaction_share.A.rash", 0.350000000000},
      {"reaction_share.B.rash", 0.250000000000},
      {"reaction_share.C.rash", 0.200000000000},
      {"reaction_share.D.rash", 0.150000000000},
      {"reaction_share.E.rash", 0.050000000000},
      {"rallies.rash", 0.939005991978},
      {"charges_led.rash", 1.921100719776},
      {"reinforcements.rash", 1.240726502329},
      {"left_rate.brave", 0.065592702719},
      {"sequence_length.brave", 7.992515076080},
      {"reaction_share.A.brave", 0.300000000000},
      {"reaction_share.B.brave", 0.250000000000},
      {"reaction_share.C.brave", 0.200000000000},
      {"reaction_share.D.brave", 0.150000000000},
      {"reaction_share.E.brave", 0.100000000000},
      {"rallies.brave", 0.749380815432},
      {"charges_led.brave", 1.451595599236},
      {"reinforcements.brave", 1.153163044402},
      {"left_rate.average", 0.229005092960},
      {"sequence_length.average", 6.432220967432},
      {"reaction_share.A.average", 0.200000000000},
      {"reaction_share.B.average", 0.200000000000},
      {"reaction_share.C.average", 0.200000000000},
      {"reaction_share.D.average", 0.200000000000},
      {"reaction_share.E.average", 0.200000000000},
      {"rallies.average", 0.392159708822},
      {"charges_led.average", 0.665279391705},
      {"reinforcements.average", 1.212580592270},
      {"left_rate.cautious", 0.356349500056},
      {"sequence_length.cautious", 5.504674718434},
      {"reaction_share.A.cautious", 0.150000000000},
      {"reaction_share.B.cautious", 0.150000000000},
      {"reaction_share.C.cautious", 0.200000000000},
      {"reaction_share.D.cautious", 0.250000000000},
      {"reaction_share.E.cautious", 0.250000000000},
      {"rallies.cautious", 0.240985591677},
      {"charges_led.cautious", 0.370905916054},
      {"reinforcements.cautious", 1.269174353436},
      {"left_rate.timid", 0.476291835659},
      {"sequence_length.timid", 4.796370467156},
      {"reaction_share.A.timid", 0.100000000000},
      {"reaction_share.B.timid", 0.150000000000},
      {"reaction_share.C.timid", 0.200000000000},
      {"reaction_share.D.timid", 0.250000000000},
      {"reaction_share.E.timid", 0.300000000000},
      {"rallies.timid", 0.131266798406},
      {"charges_led.timid", 0.189606303090},
      {"reinforcements.timid", 1.117873548343},
  };
}

// Four standard errors of the difference, and three counts more for what is too rare to show its variance.
void check_sampled(const std::string& scenario, const References& references, std::uint64_t games) {
  const rules::Program program = rules::compile(shipped_book(scenario));
  const sim::Tally tally = played(program, games);
  const auto real = [](sim::Wide number) { return static_cast<double>(number); };
  for (const Reference& reference : references) {
    INFO(std::string(reference.measure));
    const rules::Cell cell = cell_named(program, reference.measure);
    const sim::Sums top = tally.sums(cell.top);
    const sim::Sums bottom = tally.sums(cell.bottom);
    const double ratio = real(top.sum) / real(bottom.sum);
    const double scatter = real(top.squares) - 2 * ratio * real(tally.product(cell.top, cell.bottom)) +
                           ratio * ratio * real(bottom.squares);
    const double error = std::hypot(std::sqrt(std::max(scatter, 0.0)) / real(bottom.sum), reference.standard_error);
    CHECK(std::abs(ratio - reference.value) <= 4 * error + 3 / real(bottom.sum));
  }
}

TEST_CASE("the bridge ambush agrees with its reference") { check_sampled("bridge_ambush", bridge_ambush(), 20'000); }
TEST_CASE("the opening duel agrees with its reference") { check_sampled("opening_duel", opening_duel(), 100'000); }
TEST_CASE("the generals agree with their reference") { check_sampled("generals", generals(), 50'000); }

TEST_CASE("half of the three banners' dice are hits") {
  check_sampled("three_banners", {{"hit_rate", 0.5}, {"hit_rate.crows", 0.5}}, 500);
}

TEST_CASE("the generals, solved exactly, agree with their reference to nine places") {
  const Solved solved(rules::compile(shipped_book("generals")));
  for (const Reference& reference : generals()) {
    INFO(std::string(reference.measure));
    CHECK(std::abs(solved[reference.measure] - reference.value) <= 1e-9);
  }
}

}  // namespace
}  // namespace sandtable::test
