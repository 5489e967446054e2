// The second half of consulting a table: what follows from the row, and what it gives.
#include <fmt/format.h>

#include <charconv>
#include <optional>

#include "rules/compile/bind/bind.hpp"
#include "rules/compile/bind/measures.hpp"
#include "rules/compile/bind/table_rows.hpp"

namespace sandtable::rules {
namespace {

std::optional<int> number_in_name(const std::string& name) {
  int number = 0;
  const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
  const bool whole = error == std::errc() && end == name.data() + name.size();
  return whole && std::abs(std::int64_t{number}) <= largest_number ? std::optional(number) : std::nullopt;
}

class TableUse {
 public:
  TableUse(Context& context, const Table& table, std::string event, Scope scope, TableAnswer answer)
      : context_(&context),
        build_(&context.build),
        table_(&table),
        event_(std::move(event)),
        scope_(std::move(scope)),
        answer_(answer) {}

  Ref bind_all() {
    const Ref link = raise(*context_, scope_, event_, Listener::Stage::narrate);
    choice_ = choose_row(*context_, *table_, event_, scope_);
    choice_.steps.insert(choice_.steps.begin(), link);
    bind_results();
    const bool uniform = choice_.index != nullptr && std::ranges::none_of(table_->rows, [&](const Row& row) {
                           return !row.steps.empty() || !context_->events.listeners(event_ + "." + row.name).empty();
                         });
    // A known row is not looked up among all, so that only its own labels count as possible.
    const bool known_row = uniform && choice_.index->is_constant() && has_results_by_column();
    const bool constant = std::ranges::all_of(results_, are_constants);
    const Ref outcome = uniform && constant && !known_row ? without_branches() : with_branches();
    return build_->after(std::move(choice_.steps), outcome);
  }

 private:
  Ref row_label(const Row& row) { return build_->label(context_->names.labels.declared(row.name)); }

  static bool are_constants(const Refs& cells) {
    return std::ranges::all_of(cells, [](Ref one) { return one->is_constant() && one->type != Type::point; });
  }

  [[nodiscard]] bool has_results_by_column() const {
    return std::ranges::any_of(results_, [](const Refs& cells) { return cells.size() > 1; });
  }

  void bind_results() {
    const bool numbered =
        std::ranges::all_of(table_->rows, [](const Row& row) { return row.gives.empty() && number_in_name(row.name); });
    Refs cells;
    std::vector<const Syntax*> written;
    for (const Row& row : table_->rows) {
      if (row.gives.empty()) {
        cells.push_back(numbered ? build_->constant(*number_in_name(row.name)) : row_label(row));
        written.push_back(nullptr);
      }
      for (const Formula& gives : row.gives) {
        const Want want = table_->results.empty() ? Want::anything : Want::label;
        cells.push_back(context_->attempt([&] { return bind(*context_, scope_, tree(gives), want); }));
        written.push_back(&tree(gives));
      }
    }
    if (std::ranges::find(cells, nullptr) != cells.end()) throw BadInput(Diagnostics{});
    if (answer_ == TableAnswer::none) return;
    if (answer_ == TableAnswer::result) unify(*context_, cells, written);
    auto cell = cells.begin();
    for (const Row& row : table_->rows) {
      const Refs own(cell, cell + std::max<std::ptrdiff_t>(1, std::ssize(row.gives)));
      cell += std::ssize(own);
      if (answer_ == TableAnswer::row) {
        results_.push_back({row_label(row)});
        continue;
      }
      const bool is_one = own.size() == 1 || choice_.column->is_constant();
      results_.push_back(is_one ? Refs{own[own.size() == 1 ? 0 : choice_.column->value()]} : own);
      if (results_.back()[0]->type != results_[0][0]->type) {
        const Row& silent = row.gives.empty() ? row : table_->rows[0];
        throw BadInput(silent.place,
                       fmt::format("the row '{}' needs \"gives\", like the table's other rows", silent.name));
      }
    }
  }

  Ref narration(Ref index) {
    Note description{.kind = NoteKind::table, .name = event_, .quiet = table_->quiet};
    Refs values;
    if (context_->narrate) {
      description.dice = table_->dice ? table_->dice.text().value : "";
      for (const Row& row : table_->rows) description.outcomes.push_back(row.name);
      for (const Column& column : table_->columns) description.columns.push_back(column.name.value);
      values = {choice_.number != nullptr ? choice_.number : build_->constant(no_number), index, choice_.column};
      values.insert(values.end(), choice_.tops.begin(), choice_.tops.end());
    }
    return note(*context_, scope_, std::move(description), std::move(values), narration_of(table_->say));
  }

  Ref narrated_result(Ref result) {
    const bool only_names = std::ranges::all_of(table_->rows, [](const Row& row) { return row.gives.empty(); });
    if (!context_->narrate || only_names || answer_ != TableAnswer::result) return result;
    Refs steps;
    result = build_->hold(result, steps);
    steps.push_back(
        note(*context_, scope_, {.kind = NoteKind::result, .name = event_, .quiet = table_->quiet}, {result}));
    return build_->after(std::move(steps), result);
  }

  Ref raise_with_row(const std::string& event, Ref label, Listener::Stage stage) {
    if (context_->events.listeners(event).empty()) return build_->nothing();
    return with_name(scope_, "row", label, [&] { return raise(*context_, scope_, event, stage); });
  }

  Ref constants_by_index(const Refs& constants, Ref index) {
    std::vector<int> values;
    for (const Ref one : constants) values.push_back(one->value());
    const Ref like = build_->cases(build_->local(Type::number), constants);
    return build_->retyped(build_->lookup(values, 0, index, like->type), like->type, like->labels);
  }

  Ref result_of_row(std::size_t row) {
    const Refs& cells = results_[row];
    if (cells.size() == 1) return cells[0];
    return are_constants(cells) ? constants_by_index(cells, choice_.column) : build_->cases(choice_.column, cells);
  }

  // However large the table, its constant cells are one look-up.
  Ref result_by_index(Ref index) {
    const std::size_t width = has_results_by_column() ? table_->columns.size() : 1;
    Refs cells;
    for (const Refs& row : results_) {
      for (std::size_t column = 0; column < width; ++column) cells.push_back(row[row.size() == 1 ? 0 : column]);
    }
    if (width == 1) return constants_by_index(cells, index);
    const Ref first = build_->arithmetic(Node::Kind::multiply, index, build_->constant(static_cast<int>(width)));
    return constants_by_index(cells, build_->arithmetic(Node::Kind::add, first, choice_.column));
  }

  Ref without_branches() {
    Refs steps;
    const Ref index = build_->hold(choice_.index, steps);
    Refs labels;
    for (const Row& row : table_->rows) labels.push_back(row_label(row));
    const Ref label = constants_by_index(labels, index);
    steps.insert(steps.end(), {narration(index), raise_with_row(event_, label, Listener::Stage::count),
                               raise_with_row(event_, label, Listener::Stage::trigger)});
    if (answer_ == TableAnswer::none) return build_->sequence(std::move(steps));
    return build_->after(std::move(steps), narrated_result(result_by_index(index)));
  }

  Ref row_outcome(std::size_t index) {
    using Stage = Listener::Stage;
    const Row& row = table_->rows[index];
    const Ref label = row_label(row);
    const std::string event = event_ + "." + row.name;
    Refs steps{raise_with_row(event, label, Stage::narrate), raise_with_row(event_, label, Stage::count),
               raise_with_row(event, label, Stage::count)};
    const Ref result = answer_ == TableAnswer::none ? nullptr : narrated_result(result_of_row(index));
    if (!row.steps.empty() && !context_->question) steps.push_back(call_steps(*context_, row.steps, scope_));
    steps.insert(steps.end(),
                 {raise_with_row(event_, label, Stage::trigger), raise_with_row(event, label, Stage::trigger)});
    return result == nullptr ? build_->sequence(std::move(steps)) : build_->after(std::move(steps), result);
  }

  // The narration is the same for every row, so there the row is found first.
  Ref with_branches() {
    const auto unmatched = [&] {
      if (answer_ == TableAnswer::none) return build_->nothing();
      const Row& last = table_->rows.back();
      const Formula& written = last.condition ? last.condition : last.up_to;
      const Syntax* origin = written ? &tree(written) : nullptr;
      return context_->observing ? build_->query(op::no_row{}, Type::nothing, {}, origin)
                                 : build_->command(op::no_row{}, Type::nothing, {}, origin);
    };
    const auto first_match = [&](const std::function<Ref(std::size_t)>& outcome, Ref otherwise) {
      Refs parts;
      for (std::size_t row = 0; row < table_->rows.size(); ++row)
        parts.insert(parts.end(), {choice_.conditions[row], outcome(row)});
      parts.push_back(otherwise);
      return build_->choose(std::move(parts));
    };
    const int rows = static_cast<int>(table_->rows.size());
    if (choice_.index == nullptr && !context_->narrate) {
      narration(nullptr);
      return first_match([&](std::size_t row) { return row_outcome(row); }, unmatched());
    }
    const bool may_miss = choice_.index == nullptr;
    if (may_miss)
      choice_.index =
          first_match([&](std::size_t row) { return build_->constant(static_cast<int>(row)); }, build_->constant(rows));
    const Ref index = build_->hold(choice_.index, choice_.steps);
    choice_.steps.push_back(narration(index));
    Refs outcomes;
    for (std::size_t row = 0; row < table_->rows.size(); ++row) outcomes.push_back(row_outcome(row));
    if (may_miss) outcomes.push_back(unmatched());
    return build_->cases(index, std::move(outcomes));
  }

  Context* context_;
  Builder* build_;
  const Table* table_;
  std::string event_;
  Scope scope_;
  TableAnswer answer_;
  RowChoice choice_;
  std::vector<Refs> results_;  // for each row, one for each column or one for all
};

}  // namespace

Ref consult_table(Context& context, const Table& table, const std::string& event, Scope scope, TableAnswer answer) {
  scope.rule = event;
  const Ref result = TableUse(context, table, event, std::move(scope), answer).bind_all();
  if (result->is(Op::no_row))
    throw BadInput(table.place,
                   "no row of this table can ever apply; end it with a row that has no \"if\" or \"up_to\"");
  return result;
}

Ref bind_table(Context& context, Scope& scope, const Syntax& syntax, TableAnswer answer) {
  Names& names = context.names;
  const Table* table = names.tables.use(syntax.word);
  if (table == nullptr)
    refuse(syntax, fmt::format("unknown table '{}'{}", syntax.word, suggestion(syntax.word, names.tables.names())));
  if (context.observing) context.observed_tables.insert(table->name);
  if (!syntax.alias.empty()) {
    check_event_name(context, syntax, syntax.alias);
    if (!context.question) count_table(context, *table, syntax.alias);
  }
  Refs steps;
  const Ref who = bind_who(context, scope, syntax, steps);
  Bindings arguments = bind_arguments(context, scope, syntax, *table, steps);
  const Unfolding guard(context, *table, syntax);
  const std::string& event = syntax.alias.empty() ? table->name : syntax.alias;
  const Ref result = consult_table(context, *table, event, {.self = who, .names = std::move(arguments)}, answer);
  return context.build.after(std::move(steps), result);
}

}  // namespace sandtable::rules
