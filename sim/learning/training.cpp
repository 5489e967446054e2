#include "sim/learning/training.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace sandtable::sim {
namespace {

class Trainer {
 public:
  Trainer(Arena& arena, std::span<Learner> learners, const Lineup& lineup, const Course& course)
      : arena_(arena), lineup_(lineup), course_(course), pupil_of_side_(arena.sides()) {
    for (Learner& learner : learners) {
      pupil_of_side_[learner.side] = pupils_.size();
      Pupil& pupil = pupils_.emplace_back(Pupil{&learner});
      for (const auto& student : learner.students)
        pupil.live.networks.push_back(student ? student->network() : nullptr);
    }
    lots_.assign(lot_count, std::vector<Lesson>(pupils_.size()));
  }

  void run() {
    const Work start = arena_.work();
    std::uint64_t groups = fewest_groups;
    std::uint64_t played = 0;
    for (int step = 1; done_ < 1; ++step) {
      const std::uint64_t first = arena_.fresh_games(groups);
      arena_.for_each(lot_count, [&](std::size_t lot, Umpire& umpire) {
        clear(lots_[lot]);
        for (std::uint64_t group = lot; group < groups; group += lot_count)
          play_group(first + group, umpire, lots_[lot]);
      });
      for (std::size_t pupil = 0; pupil < pupils_.size(); ++pupil) learn(pupil, groups);
      played += groups;
      const Work spent = arena_.work() - start;
      done_ = static_cast<float>(std::max(spent / course_.work, static_cast<double>(step) / course_.most_steps));
      const double affordable = course_.work / course_.most_steps / spent * static_cast<double>(played);
      groups = lot_count * static_cast<std::uint64_t>(
                               std::round(std::clamp<double>(affordable, fewest_groups, most_groups) / lot_count));
    }
    for (Pupil& pupil : pupils_) {
      for (auto& student : pupil.learner->students) {
        if (student) student->settle();
      }
    }
  }

 private:
  static constexpr std::size_t lot_count = 8;  // whatever the number of threads
  static constexpr std::size_t group_size = 4;
  static constexpr std::uint64_t fewest_groups = 8, most_groups = 512;

  struct Pupil {
    Learner* learner = nullptr;
    Tactics live;
    double spread = 0;     // of a game's advantage, lately
    double decisions = 1;  // in a game, lately
  };
  // What one lot of games has to teach one pupil.
  struct Lesson {
    std::vector<Student::Gradient> gradients;  // by choice
    double squares = 0, decisions = 0, games = 0;
  };

  void clear(std::vector<Lesson>& lessons) const {
    for (std::size_t pupil = 0; pupil < pupils_.size(); ++pupil) {
      Lesson& lesson = lessons[pupil];
      const Tactics& live = pupils_[pupil].live;
      lesson.gradients.resize(live.networks.size());
      for (std::size_t choice = 0; choice < live.networks.size(); ++choice) {
        if (live.networks[choice]) lesson.gradients[choice].assign(live.networks[choice]->rows.size(), {});
      }
      lesson.squares = lesson.decisions = lesson.games = 0;
    }
  }

  void play_group(std::uint64_t game, Umpire& umpire, std::vector<Lesson>& lessons) const {
    // It fades, or they would settle on play that is bent toward beating the line-up.
    const float against_lineup = 0.3F * (1 - 2 * done_);
    const std::uint64_t luck = scramble(game);
    const bool one_sits_out = pupils_.size() > 1 && fraction_of(luck) < against_lineup;
    const std::size_t absent = one_sits_out ? luck % pupils_.size() : pupils_.size();
    umpire.seat(lineup_, game);
    umpire.records.keep_first(0);
    std::array<std::size_t, group_size + 1> ends{};
    std::vector<std::array<double, group_size>> rewards(pupils_.size());
    for (std::size_t go = 0; go < group_size; ++go) {
      for (std::size_t pupil = 0; pupil < pupils_.size(); ++pupil) {
        if (pupil == absent) continue;
        umpire.seats[pupils_[pupil].learner->side] = {
            .tactics = &pupils_[pupil].live, .salt = scramble(go + 1), .recorded = true};
      }
      umpire.play(game);
      ends[go + 1] = umpire.records.size();
      for (std::size_t pupil = 0; pupil < pupils_.size(); ++pupil)
        rewards[pupil][go] = reward(*pupils_[pupil].learner, umpire);
    }
    for (std::size_t pupil = 0; pupil < pupils_.size(); ++pupil) {
      if (pupil != absent) make_advantages(rewards[pupil], lessons[pupil]);
    }
    std::vector<float> pulls;
    for (std::size_t go = 0; go < group_size; ++go) {
      for (std::size_t record = ends[go]; record < ends[go + 1]; ++record) {
        const std::size_t pupil = pupil_of_side_[umpire.records.decision(record).side];
        umpire.work += credit(pupils_[pupil], umpire.records, record, rewards[pupil][go], lessons[pupil], pulls);
      }
    }
  }

  // The margin tells good play from bad before either wins, but it is not the aim, so it fades.
  [[nodiscard]] double reward(const Learner& learner, const Umpire& umpire) const {
    const double per_margin = learner.per_margin * std::max(0.2F, 1 - done_);
    return umpire.payoff(learner.side) + (per_margin == 0 ? 0 : per_margin * umpire.margin(learner.side));
  }

  static void make_advantages(std::array<double, group_size>& rewards, Lesson& lesson) {
    double mean = 0;
    const double first = rewards[0];
    for (const double reward : rewards) mean += (reward - first) / group_size;
    for (double& reward : rewards) {
      reward = reward - first - mean;
      lesson.squares += reward * reward;
    }
    lesson.games += group_size;
  }

  Work credit(const Pupil& pupil, const Records& records, std::size_t record, double advantage, Lesson& lesson,
              std::vector<float>& pulls) const {
    const rules::Decision decision = records.decision(record);
    const std::optional<Student>& student = pupil.learner->students[decision.choice];
    if (!student || pupil.spread == 0) return 0;
    ++lesson.decisions;
    const std::span<const float> scores = records.scores(record);
    const std::span<const float> chances = records.chances(record);
    const int taken = records.taken(record);
    const auto gain = static_cast<float>(advantage / pupil.spread);
    // The more decisions a game has, the less hangs on each.
    const auto curiosity =
        static_cast<float>(course_.first_curiosity * (1 - done_) * (1 - done_) / std::sqrt(pupil.decisions) +
                           course_.lasting_curiosity / pupil.decisions);
    float mean_score = 0;
    for (std::size_t option = 0; option < scores.size(); ++option) mean_score += chances[option] * scores[option];
    pulls.resize(scores.size());
    float strongest = 0;
    for (int option = 0; option < std::ssize(scores); ++option) {
      pulls[option] =
          (option == taken ? gain : 0) - chances[option] * (gain + curiosity * (scores[option] - mean_score));
      strongest = std::max(strongest, std::abs(pulls[option]));
    }
    // Most pulls are slight. A share of those, made stronger to match, comes to the same for less work.
    constexpr float slight = 0.1F;
    if (strongest < slight) {
      const float luck = fraction_of(game_key(record, static_cast<std::uint64_t>(lesson.decisions) + arena_bits_));
      if (luck * slight >= strongest) return 0;
      for (float& pull : pulls) pull *= slight / strongest;
    }
    return student->add_gradient(decision, pulls, lesson.gradients[decision.choice]);
  }

  void learn(std::size_t index, std::uint64_t groups) {
    Pupil& pupil = pupils_[index];
    Lesson& all = lots_[0][index];
    Work work = 0;
    for (std::size_t lot = 1; lot < lot_count; ++lot) {
      const Lesson& lesson = lots_[lot][index];
      all.squares += lesson.squares;
      all.decisions += lesson.decisions;
      all.games += lesson.games;
      for (std::size_t choice = 0; choice < all.gradients.size(); ++choice) {
        for (std::size_t row = 0; row < all.gradients[choice].size(); ++row)
          all.gradients[choice][row].add(lesson.gradients[choice][row], 1);
        work += 6 * static_cast<Work>(all.gradients[choice].size());
      }
    }
    const float rate = course_.rate * (1 - 0.9F * done_);
    for (std::size_t choice = 0; choice < all.gradients.size(); ++choice) {
      std::optional<Student>& student = pupil.learner->students[choice];
      if (!student || all.decisions == 0) continue;
      for (rules::Units& row : all.gradients[choice]) {
        for (auto& four : row.fours) four /= static_cast<float>(groups);
      }
      if (pupils_.size() > 1) student->damp(0.1F);
      work += student->step(all.gradients[choice], rate);
      // Rivals circle round their balance, so more of their last steps are averaged.
      if (done_ > (pupils_.size() > 1 ? 0.6F : 0.8F)) student->remember();
    }
    if (all.squares > 0) {
      const double square = pupil.spread * pupil.spread;
      pupil.spread = std::sqrt(square + (all.squares / all.games - square) * (square == 0 ? 1 : 0.05));
    }
    if (all.decisions > 0) pupil.decisions = std::max(1.0, all.decisions / all.games);
    arena_bits_ = arena_.fresh_bits();
    arena_.spend(work);
  }

  Arena& arena_;
  const Lineup& lineup_;
  const Course& course_;
  std::vector<Pupil> pupils_;
  std::vector<std::size_t> pupil_of_side_;
  std::vector<std::vector<Lesson>> lots_;
  std::uint64_t arena_bits_ = 0;
  float done_ = 0;
};

}  // namespace

Tactics Learner::snapshot(bool greedy) const {
  Tactics tactics;
  for (int choice = 0; choice < std::ssize(students); ++choice) {
    if (const auto& student = students[choice]) tactics = tactics.with(choice, student->snapshot(greedy));
  }
  return tactics;
}

void train(Arena& arena, std::span<Learner> learners, const Lineup& lineup, const Course& course) {
  Trainer(arena, learners, lineup, course).run();
}

}  // namespace sandtable::sim
