#include "rules/book/merge/merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <unordered_set>

#include "rules/book/merge/clashes.hpp"
#include "rules/book/merge/names.hpp"
#include "rules/book/merge/sheets.hpp"
#include "rules/book/merge/short_rows.hpp"
#include "rules/book/stats.hpp"
#include "rules/text/limits.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

std::optional<Json> take_member(Json& object, std::string_view key) {
  const Json* found = object.find(key);
  if (found == nullptr || found->is(Json::Kind::null)) return std::nullopt;
  const auto position = object.items.begin() + (found - object.items.data());
  Json member = std::move(*position);
  object.items.erase(position);
  return member;
}

std::size_t most_entries_of(Form form) {
  if (form == Form::figure) return limits::figures;
  return form == Form::row || form == Form::profile || form == Form::card ? limits::table_rows : limits::entries;
}

// Profiles and their columns often come from sheets, so every file may spell them its own way. The first way is kept.
void adopt_spellings(const Draft& earlier, Json& patch) {
  if (earlier.form != Form::profile && earlier.form != Form::card && earlier.form != Form::army) return;
  const LabelSpellings known(earlier.member_names());
  for (Json& member : patch.items) {
    if (const std::string* name = known.find(member.key.value)) member.key.value = *name;
  }
}

bool affects_play(std::string_view key) {
  constexpr std::array<std::string_view, 11> others{"about", "basis",  "title",  "plausible", "min",  "max",
                                                    "say",   "passed", "failed", "quiet",     "track"};
  return std::ranges::find(others, key) == others.end();
}

class Merger {
 public:
  Merger(std::vector<Layer> layers, FileFinder& finder, Faults& faults)
      : layers_(std::move(layers)), finder_(finder), faults_(faults), clashes_(layers_, faults) {}

  Draft merge() {
    Draft root{.json = Json{}, .form = Form::file};
    for (layer_ = 0; layer_ < layers_.size(); ++layer_) {
      Json& tree = layers_[layer_].tree;
      for (const char* key : {"format", "$schema", "include"}) take_member(tree, key);
      if (from_overlay()) {
        for (const char* key : {"title", "about"}) take_member(tree, key);
      } else {
        root.json.text = tree.text;
      }
      merge_record(root, std::move(tree));
    }
    settle(root);
    if (lacks_a_sheet_) faults_.throw_if_any();  // whatever else was found would only follow from that
    return root;
  }

 private:
  [[nodiscard]] bool from_overlay() const { return !layers_[layer_].overlays.empty(); }

  // Notes whether the entry has been altered since its basis was given. A part that brings its own basis, and any
  // modifier, leaves the basis of the whole as it was.
  void merge_record(Draft& entry, Json written) {
    const std::size_t before = alterations_;
    merge_long_form(entry, long_form(std::move(written), entry.form, faults_));
    const Draft* basis = entry.find("basis");
    const bool brings_basis = basis != nullptr && basis->layer == layer_;
    entry.changed = !brings_basis && (entry.changed || alterations_ != before);
    if (brings_basis || entry.form == Form::modifier) alterations_ = before;
  }

  void merge_long_form(Draft& entry, Json patch) {
    if (entry.form == Form::table) return merge_table(entry, std::move(patch));
    if (const std::optional<Json> file = entry.form == Form::profile_set ? take_member(patch, "file") : std::nullopt) {
      lacks_a_sheet_ |= !faults_.attempt(
          [&] { merge_sheet(entry, profile_patch(read_sheet(*file), entry.name(), faults_), "rows"); });
    }
    if (const std::optional<Json> file = entry.form == Form::deck ? take_member(patch, "file") : std::nullopt) {
      lacks_a_sheet_ |=
          !faults_.attempt([&] { merge_sheet(entry, deck_patch(read_sheet(*file), entry.name(), faults_), "cards"); });
    }
    if (const Json* roster = patch.find("figures");
        entry.form == Form::side && roster && roster->is(Json::Kind::string)) {
      const Json file = *take_member(patch, "figures");
      lacks_a_sheet_ |=
          !faults_.attempt([&] { merge_sheet(entry, roster_patch(read_sheet(file), faults_), "figures"); });
    }
    merge_keys(entry, std::move(patch));
  }

  void merge_table(Draft& table, Json patch) {
    const std::optional<Json> file = take_member(patch, "file");
    std::optional<Json> rows = take_member(patch, "rows");
    const Json empty{Json::Kind::object, patch.text};
    merge_keys(table, std::move(patch));
    const auto lay_sheet = [&] {
      merge_sheet(table, table_patch(read_sheet(*file), table, rows ? *rows : empty), "rows");
    };
    if (file) lacks_a_sheet_ |= !faults_.attempt(lay_sheet);
    if (!rows) return;
    expand_short_rows(*rows, table);
    patch = empty;
    patch.items.push_back(std::move(*rows));
    merge_keys(table, std::move(patch));
  }

  Sheet read_sheet(const Json& file) {
    if (!file.is(Json::Kind::string))
      throw BadInput(file.text.place, "expected the path of a .csv file, in double quotes");
    Sheet sheet = parse_sheet(finder_.read(finder_.find_named(file.text), file.text.place));
    locate_cells(sheet, file.text.place.path);
    return sheet;
  }

  // A sheet says which entries there are. Those that it keeps also keep the keys that it has no column for.
  void merge_sheet(Draft& entry, Json patch, std::string_view key) {
    finder_.admit(patch);
    const Place sheet = patch.text.place;
    merge_keys(entry, std::move(patch));
    Draft* section = entry.find(key);
    if (section == nullptr) return;
    for (Draft& member : section->members) {
      const bool in_sheet = member.order.first == sheet_rank();
      if (in_sheet) member.order.first = 0;
      if (in_sheet || member.removal || clashes_.is_stranger(member.layer, layer_)) continue;
      if (member.find("do") != nullptr) {
        faults_.warn(sheet, fmt::format("the sheet has no row {}, so its steps are dropped", in_quotes(member.name())));
      }
      ++alterations_;
      member.removal = std::make_unique<Draft::Removal>(Draft::Removal{sheet, layer_, true});
    }
  }

  // Below all others, so that the sheet's order replaces any earlier one.
  static int sheet_rank() { return -1; }

  void merge_keys(Draft& entry, Json patch) {
    const FormInfo& info = form_info(entry.form);
    adopt_spellings(entry, patch);
    for (const Json& member : patch.items) {
      const FormKey* key = info.find(member.key.value);
      if (key != nullptr && !member.is(Json::Kind::null)) displace(entry, *key, member);
    }
    value_only_ = entry.form == Form::param && patch.items.size() == 1;
    const FormKey attribute;
    MemberIndex index(entry.members, patch);
    for (Json& member : patch.items) {
      const FormKey* key = info.find(member.key.value);
      // A key set to null that was never set says only what is so already.
      if (member.is(Json::Kind::null) && index.find(member) == nullptr) continue;
      faults_.attempt([&] { merge_member(entry, index, std::move(member), key != nullptr ? *key : attribute); });
    }
  }

  void displace(Draft& entry, const FormKey& key, const Json& member) {
    for (const std::string_view excluded : key.excludes) {
      const Draft* old = entry.find(excluded);
      if (old == nullptr) continue;
      clashes_.both_set(*old, member, layer_);
      std::erase_if(entry.members, [&](const Draft& other) { return other.name() == excluded; });
    }
  }

  void merge_section(Draft& section, Json patch) {
    if (patch.is(Json::Kind::list) && patch.items.empty()) return;
    if (section.form == Form::joined) {
      patch = items_as_keys(std::move(patch));
    } else if (section.form == Form::option && patch.is(Json::Kind::list)) {
      patch = items_as_keys(std::move(patch));
      for (Json& option : patch.items) option.kind = Json::Kind::object;
    } else if (!patch.is(Json::Kind::object)) {
      throw BadInput(patch.text.place,
                     fmt::format(R"(expected {{ }} here, with each {} under its name: {{"name": ...}})",
                                 form_info(section.form).noun));
    }
    adopt_spellings(section, patch);
    MemberIndex index(section.members, patch);
    std::unordered_set<std::size_t> named;
    for (Json& entry : patch.items) {
      if (section.members.size() >= most_entries_of(section.form) && index.find(entry) == nullptr) {
        throw BadInput(entry.key_place(), fmt::format("this {} is one more than the limit of {}",
                                                      form_info(section.form).noun, most_entries_of(section.form)));
      }
      faults_.attempt([&] { merge_entry(section, index, named, std::move(entry)); });
    }
  }

  void merge_entry(Draft& section, MemberIndex& index, std::unordered_set<std::size_t>& named, Json entry) {
    std::optional<std::vector<std::string>> arguments;
    if (section.form != Form::joined) arguments = take_entry_name(entry, section.form);
    const std::size_t* known = index.find(entry);
    const std::size_t position = known != nullptr ? *known : section.members.size();
    if (!named.insert(position).second) {
      throw BadInput(entry.key_place(), fmt::format("duplicate name: {} is given twice", in_quotes(entry.key.value)));
    }
    const std::pair order(entry.from_sheet ? sheet_rank() : layers_[layer_].rank, entry_count_++);
    if (known != nullptr && form_info(section.form).must_not_clash) {
      clashes_.both_add(section.members[position], entry, layer_);
    }
    Draft& draft = slot_for(section, index, entry, section.form);
    draft.order = known != nullptr ? std::min(draft.order, order) : order;
    if (arguments) draft.arguments = std::move(*arguments);
    value_only_ = false;
    if (section.form != Form::joined) merge_into(draft, std::move(entry), false, section);
  }

  void merge_member(Draft& entry, MemberIndex& index, Json member, const FormKey& key) {
    // "one_of" may name a table instead of listing labels, and "army" may be an attribute.
    const bool is_plain =
        key.yields ? !member.is(Json::Kind::object) : key.name == "one_of" && member.is(Json::Kind::string);
    const Form form = is_plain ? Form::plain : key.form;
    Draft& draft = slot_for(entry, index, member, form);
    if (draft.form != form && !member.is(Json::Kind::null)) draft = fresh(member, form);
    merge_into(draft, std::move(member), (key.named && !is_plain) || form == Form::joined, entry);
  }

  [[nodiscard]] Draft fresh(const Json& json, Form form) const {
    return {.json = Json{json.kind, json.text, json.key, {}, json.from_sheet},
            .form = form,
            .layer = layer_,
            .from_overlay = from_overlay()};
  }

  Draft& slot_for(Draft& parent, MemberIndex& index, const Json& json, Form form) {
    const std::size_t* known = index.find(json);
    if (known == nullptr) {
      index.add(json, parent.members.size());
      return parent.members.emplace_back(fresh(json, form));
    }
    Draft& draft = parent.members[*known];
    if (draft.json.from_sheet && !json.from_sheet && form != Form::plain && form != Form::figure) {
      draft.json.key.value = json.key.value;
      draft.json.from_sheet = false;
    }
    if (draft.removal && !json.is(Json::Kind::null)) restore(draft, json, form);
    return draft;
  }

  // What another overlay removed comes back as it was; after a removal that this file knows of, it starts anew.
  void restore(Draft& draft, const Json& json, Form form) {
    const bool unknown_here = clashes_.is_stranger(draft.removal->layer, layer_);
    if (unknown_here) clashes_.set_after_removal(draft, json);
    const auto order = draft.order;
    if (!unknown_here || !draft.removal->found) draft = fresh(json, form);
    draft.order = order;
    draft.removal.reset();
  }

  void merge_into(Draft& draft, Json patch, bool is_section, const Draft& parent) {
    if (patch.is(Json::Kind::null)) return remove(draft, patch);
    if (is_section) return merge_section(draft, std::move(patch));
    if (draft.form == Form::plain) return set_plain(draft, std::move(patch), parent);
    const Place place = patch.text.place;
    if (faults_.attempt([&] { merge_record(draft, std::move(patch)); })) return;
    draft.removal = std::make_unique<Draft::Removal>(Draft::Removal{place, layer_, true});
  }

  void set_plain(Draft& draft, Json value, const Draft& parent) {
    // An overlay that only gives a parameter a value builds on the overlay that defines it, in either order.
    const bool defined_and_set =
        parent.from_overlay && clashes_.is_stranger(draft.layer, layer_) && draft.value_only != value_only_;
    if (defined_and_set && draft.value_only) return;
    if (!defined_and_set) clashes_.both_set(draft, value, layer_);
    if (affects_play(draft.name()) && !is_same_value(draft.json, value)) ++alterations_;
    if (value.from_sheet && !draft.json.from_sheet) value.key.value = draft.name();
    draft.json = std::move(value);
    draft.layer = layer_;
    draft.value_only = value_only_;
  }

  void remove(Draft& draft, const Json& null) {
    const bool found = draft.removal ? draft.removal->found : !draft.json.is(Json::Kind::null);
    clashes_.removed(draft, null, layer_);
    if (affects_play(draft.name())) ++alterations_;
    draft.removal = std::make_unique<Draft::Removal>(Draft::Removal{null.key_place(), layer_, found});
  }

  void settle(Draft& draft) {
    for (const Draft& member : draft.members) {
      if (!member.removal || member.removal->found) continue;
      faults_.error(member.removal->place,
                    fmt::format("there is no {} {} to remove{}", form_info(member.form).noun, in_quotes(member.name()),
                                suggestion(member.name(), draft.member_names())));
    }
    std::erase_if(draft.members, [](const Draft& member) { return member.removal != nullptr; });
    const auto earlier = [](const Draft& a, const Draft& b) { return a.order < b.order; };
    if (!std::is_sorted(draft.members.begin(), draft.members.end(), earlier)) {
      std::stable_sort(draft.members.begin(), draft.members.end(), earlier);
    }
    for (Draft& member : draft.members) settle(member);
  }

  std::vector<Layer> layers_;
  FileFinder& finder_;
  Faults& faults_;
  Clashes clashes_;
  std::size_t layer_ = 0;
  std::size_t entry_count_ = 0;
  std::size_t alterations_ = 0;
  bool lacks_a_sheet_ = false;
  bool value_only_ = false;  // the parameter now being merged has no key but its value
};

}  // namespace

Draft merge_layers(std::vector<Layer> layers, FileFinder& finder, Faults& faults) {
  return Merger(std::move(layers), finder, faults).merge();
}

}  // namespace sandtable::rules
