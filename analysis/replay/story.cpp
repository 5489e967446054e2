#include "analysis/replay/story.hpp"

#include <fmt/format.h>

#include <utility>

#include "analysis/replay/phrases.hpp"

namespace sandtable::analysis {
namespace {

class Teller {
 public:
  Teller(const rules::Rulebook& book, const rules::Program& program, const sim::Trace& trace, bool everything)
      : program_(program), trace_(trace), throws_(book), everything_(everything) {}

  std::vector<StoryLine> tell() {
    for (now_ = 0; now_ < trace_.moments.size(); ++now_) {
      const sim::Moment& moment = trace_.moments[now_];
      follow(moment);
      if (!moment.quiet || everything_) narrate(moment);
    }
    lines_.push_back(
        {.kind = Kind::ending, .text = tell_ending(program_, trace_, turn_), .moment = now_, .opens_paragraph = true});
    return std::move(lines_);
  }

 private:
  using Kind = StoryLine::Kind;
  using Note = rules::NoteKind;

  // An action, trigger or episode that has begun and not ended.
  struct Frame {
    int depth = 0;
    bool has_link = false;
    std::string trigger;  // until a line has named it
  };
  struct OpenEpisode {
    std::size_t first_line = 0, frames = 0;
    int links = 0;
  };

  // Keeps track of where the game stands, whether or not the moment is told.
  void follow(const sim::Moment& moment) {
    if (moment.kind == Note::turn || moment.kind == Note::activation) {
      if (moment.kind == Note::turn) turn_ = moment.number.value_or(0);
      frames_.assign(1, {});
      new_paragraph_ = true;
    } else if (moment.kind == Note::enter || moment.kind == Note::trigger) {
      frames_.push_back({frames_.back().depth, false, moment.kind == Note::trigger ? moment.name : ""});
    } else if (moment.kind == Note::leave && frames_.size() > 1) {
      frames_.pop_back();
    } else if (moment.kind == Note::episode_open) {
      episodes_.push_back({lines_.size(), frames_.size()});
      frames_.push_back({frames_.back().depth});
    } else if (moment.kind == Note::episode_link && !episodes_.empty()) {
      if (!std::exchange(frames_.back().has_link, true)) ++frames_.back().depth;
      link_ = ++episodes_.back().links;
      mark_chain();
    } else if (moment.kind == Note::episode_close && !episodes_.empty()) {
      close_episode(moment);
    }
  }

  // Only with its first link does an episode prove to be a chain.
  void mark_chain() {
    if (chain_ != 0) return;
    chain_ = ++chains_;
    for (std::size_t i = episodes_.back().first_line; i < lines_.size(); ++i) lines_[i].chain = chain_;
  }

  void close_episode(const sim::Moment& moment) {
    const OpenEpisode episode = episodes_.back();
    episodes_.pop_back();
    frames_.resize(std::min(frames_.size(), episode.frames));
    link_ = 0;
    if (episode.links > 0) add(Kind::chain_end, fmt::format("End of {}: length {}", moment.name, episode.links));
    if (episodes_.empty()) chain_ = 0;
  }

  void narrate(const sim::Moment& moment) {
    switch (moment.kind) {
      case Note::turn:
        add(Kind::heading, fmt::format("{} {}", capitalised(program_.turn_name), turn_));
        return;
      case Note::say:
        return add(Kind::words, moment.text);
      case Note::roll:
        return add(Kind::dice, tell_roll(program_, moment));
      case Note::test:
        return add_throw(tell_test(program_, moment, throws_));
      case Note::table:
        return add_throw(tell_table(program_, moment));
      case Note::result:
        return add_result(moment);
      case Note::change:
        return add_change(moment);
      case Note::choice:
        return add(Kind::dice, tell_choice(program_, moment));
      case Note::draw:
        return add_draw(moment);
      case Note::cards:
        return add(Kind::dice, moment.owner == rules::Owner::game ? capitalised(moment.text) : moment.text);
      case Note::move:
        return add(Kind::effect, fmt::format("{} moves from {} to {}", subject_of(program_, moment),
                                             show_point(moment.from), show_point(moment.to)));
      case Note::event:
      case Note::enter:
        if (!everything_) return;
        return add(Kind::effect, fmt::format("{} {} {}", subject_of(program_, moment),
                                             moment.kind == Note::event ? "announces" : "begins", moment.name));
      default:
        return;
    }
  }

  void add(Kind kind, std::string text) {
    const sim::Moment& moment = trace_.moments[now_];
    for (Frame& frame : frames_) {
      if (!frame.trigger.empty()) text += fmt::format(" [{}]", std::exchange(frame.trigger, ""));
    }
    const bool has_figure = moment.owner == rules::Owner::figure && kind != Kind::heading && kind != Kind::chain_end;
    lines_.push_back({kind, std::move(text), now_, has_figure ? moment.who : -1, frames_.back().depth, chain_,
                      std::exchange(link_, 0), std::exchange(new_paragraph_, false)});
  }

  void add_throw(const ToldThrow& told) {
    add(Kind::dice, told.purpose + told.outcome);
    lines_.back().best_break = told.purpose.size();
  }

  // The last line, if it told of a moment of that kind about the same subject.
  StoryLine* last_line_of(Note kind, const sim::Moment& moment) {
    if (lines_.empty() || new_paragraph_ || link_ != 0) return nullptr;
    const sim::Moment& last = trace_.moments[lines_.back().moment];
    const bool fits = last.kind == kind && last.owner == moment.owner && last.who == moment.who;
    return fits && (kind == Note::change || last.name == moment.name) ? &lines_.back() : nullptr;
  }

  void add_result(const sim::Moment& moment) {
    if (StoryLine* line = last_line_of(Note::table, moment)) {
      line->text += ", so " + moment.after;
    } else {
      add(Kind::effect, fmt::format("{} gives {}", capitalised(moment.name), moment.after));
    }
  }

  void add_draw(const sim::Moment& moment) {
    const std::string source = " from " + moment.name;
    StoryLine* line = last_line_of(Note::draw, moment);
    if (line != nullptr && frames_.back().trigger.empty() && line->text.ends_with(source)) {
      line->text.insert(line->text.size() - source.size(), ", " + moment.after);
    } else {
      add(Kind::dice, fmt::format("{} draws {}{}", subject_of(program_, moment), moment.after, source));
    }
  }

  void add_change(const sim::Moment& moment) {
    StoryLine* line = last_line_of(Note::change, moment);
    const bool follows_hand = line != nullptr && trace_.moments[line->moment].is_hand;
    if (line != nullptr && frames_.back().trigger.empty() && line->depth == frames_.back().depth && !moment.is_hand &&
        !follows_hand) {
      line->text += ", " + tell_change(moment);
    } else {
      add(Kind::effect, fmt::format("{}: {}", subject_of(program_, moment), tell_change(moment)));
    }
  }

  const rules::Program& program_;
  const sim::Trace& trace_;
  PlainThrows throws_;
  bool everything_;
  std::vector<StoryLine> lines_;
  std::vector<Frame> frames_{1};
  std::vector<OpenEpisode> episodes_;
  std::size_t now_ = 0;
  int turn_ = 0, chains_ = 0, chain_ = 0, link_ = 0;
  bool new_paragraph_ = true;
};

}  // namespace

Story tell(const rules::Rulebook& book, const rules::Program& program, const sim::Trace& trace, bool everything) {
  return {.title = program.title, .lines = Teller(book, program, trace, everything).tell()};
}

}  // namespace sandtable::analysis
