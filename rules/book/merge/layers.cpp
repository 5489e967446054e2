#include "rules/book/merge/layers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <span>
#include <tuple>

#include "platform/platform.hpp"
#include "rules/book/merge/form.hpp"
#include "rules/text/numbers.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

// Comes before every other check, because a newer file may have keys that are unknown here.
void check_rule_format(const Json& tree) {
  if (!tree.is(Json::Kind::object)) {
    throw BadInput(tree.text.place, "a rule file is written between { and }, as in {\"params\": {...}}");
  }
  const Json* format = tree.find("format");
  if (format == nullptr) return;
  const std::optional<int> number = parse_whole_number(format->text.value);
  if (!number || *number < 1)
    throw BadInput(format->text.place, fmt::format("the format must be {}", newest_rule_format));
  if (*number <= newest_rule_format) return;
  throw BadInput(format->text.place, fmt::format("this file is in format {}, and this sandtable reads up to format {}; "
                                                 "it needs a newer sandtable",
                                                 *number, newest_rule_format));
}

class LayerGatherer {
 public:
  LayerGatherer(FileFinder& finder, Faults& faults) : finder_(finder), faults_(faults) {}

  std::vector<Layer> gather(const std::vector<std::shared_ptr<const Source>>& roots) {
    std::vector<std::size_t> tops(roots.size());
    for (std::size_t i = 0; i < roots.size(); ++i) {
      faults_.attempt([&] { tops[i] = add(roots[i]); });
    }
    faults_.throw_if_any();
    scenario_layers_ = tops[0] + 1;
    for (const std::size_t root : overlays_by_name(roots)) {
      if (tops[root] < scenario_layers_) {
        faults_.warn({}, fmt::format("'{}' is part of the scenario already, so it changes nothing", roots[root]->name));
      }
      claim(tops[root], static_cast<int>(root));
    }
    return std::move(layers_);
  }

 private:
  static std::vector<std::size_t> overlays_by_name(const std::vector<std::shared_ptr<const Source>>& roots) {
    std::vector<std::size_t> order(roots.size() - 1);
    std::iota(order.begin(), order.end(), 1);
    const auto name = [&](std::size_t i) {
      return std::tuple(std::filesystem::path(roots[i]->name).stem().string(), std::string_view(roots[i]->text));
    };
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return name(a) < name(b); });
    return order;
  }

  std::size_t add(const std::shared_ptr<const Source>& source) {
    const std::string identity = platform::file_identity(source->name);
    const auto known = known_.find(identity);
    // Two files held in memory may share a name.
    if (known != known_.end() && known->second &&
        layers_[*known->second].tree.text.place.source->text == source->text) {
      return *known->second;
    }
    known_[identity] = std::nullopt;
    Json tree = parse_json(source);
    check_rule_format(tree);
    finder_.admit(tree);
    includes_.push_back(add_includes(tree));
    layers_.push_back({std::move(tree)});
    known_[identity] = layers_.size() - 1;
    return layers_.size() - 1;
  }

  std::vector<std::size_t> add_includes(const Json& tree) {
    std::vector<std::size_t> included;
    const Json* names = tree.find("include");
    if (names == nullptr || names->is(Json::Kind::null)) return included;
    open_.push_back(platform::file_identity(tree.text.place.source->name));
    for (const Json& name : names->is(Json::Kind::list) ? std::span(names->items) : std::span(names, 1)) {
      faults_.attempt([&] { included.push_back(add_included(name)); });
    }
    open_.pop_back();
    return included;
  }

  std::size_t add_included(const Json& name) {
    if (!name.is(Json::Kind::string)) throw BadInput(name.text.place, "expected the path of a file, in double quotes");
    const std::filesystem::path path = finder_.find_named(name.text);
    const std::string identity = platform::file_identity(path);
    if (std::find(open_.begin(), open_.end(), identity) != open_.end()) {
      throw BadInput(name.text.place, fmt::format("the includes go round in a circle: {} includes this file",
                                                  in_quotes(name.text.value)));
    }
    const auto known = known_.find(identity);
    if (known == known_.end()) return add(finder_.read(path, name.text.place));
    if (!known->second) throw BadInput(Diagnostics{});  // its faults have been told already
    return *known->second;
  }

  void claim(std::size_t index, int overlay) {
    Layer& layer = layers_[index];
    if (index < scenario_layers_ || (!layer.overlays.empty() && layer.overlays.back() == overlay)) return;
    layer.overlays.push_back(overlay);
    for (const std::size_t included : includes_[index]) claim(included, overlay);
    if (layer.rank == 0) layer.rank = ++ranks_;
  }

  FileFinder& finder_;
  Faults& faults_;
  std::vector<Layer> layers_;
  std::vector<std::vector<std::size_t>> includes_;           // of each layer
  std::map<std::string, std::optional<std::size_t>> known_;  // no layer while it is being read, or if that failed
  std::vector<std::string> open_;
  std::size_t scenario_layers_ = 0;
  int ranks_ = 0;
};

}  // namespace

std::vector<Layer> gather_layers(const std::vector<std::shared_ptr<const Source>>& roots, FileFinder& finder,
                                 Faults& faults) {
  return LayerGatherer(finder, faults).gather(roots);
}

bool are_strangers(const Layer& a, const Layer& b) {
  return !a.overlays.empty() && !b.overlays.empty() &&
         std::find_first_of(a.overlays.begin(), a.overlays.end(), b.overlays.begin(), b.overlays.end()) ==
             a.overlays.end();
}

}  // namespace sandtable::rules
