// The notes of a narrated program.
#include "rules/compile/bind/bind.hpp"

namespace sandtable::rules {

const Syntax* narration_of(const Formula& say) { return say ? &tree(say) : nullptr; }

Ref note(Context& context, Scope& scope, Note description, Refs values, const Syntax* say) {
  if (say != nullptr) {
    const Observing observing(context);
    description.words.emplace_back();
    for (const Syntax& part : say->parts) {
      if (part.kind == Syntax::Kind::quoted && part.begin == part.end) {
        description.words.back() += part.word;
        continue;
      }
      values.push_back(bind(context, scope, part));
      const Type type = values.back()->type;
      if (!values.back()->pure) refuse(part, "narration cannot throw dice or change the game");
      if (type == Type::odds) refuse(part, "narration cannot show odds; show the two strengths");
      if (type == Type::group || type == Type::side_group) refuse(part, "narration cannot show a list; count it");
      description.words.emplace_back();
    }
  }
  if (!context.narrate || context.observing || scope.self == nullptr) return context.build.nothing();
  values.insert(values.begin(), scope.self);
  for (const Ref value : values) description.types.push_back(value->type);
  context.code.notes.push_back(std::move(description));
  return context.build.query(op::note{.number = static_cast<int>(context.code.notes.size()) - 1}, Type::nothing,
                             std::move(values));
}

}  // namespace sandtable::rules
