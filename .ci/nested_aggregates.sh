#!/usr/bin/env bash
# Finds the initialisers that g++ 12 miscompiles. In Out{.in = {...}, .last = may_throw()} it destroys the members of
# `in` twice if the later call throws, even where `in` is left out. Naming the type, as in `.in = In{...}`, is safe.
#
#   nested_aggregates.sh BUILD_FOLDER SOURCE...
set -euo pipefail
build=$1
shift

# A matcher can ask for a member only by its number.
most_members=24 pairs=
for ((inner = 0; inner < most_members; ++inner)); do
  later=
  for ((other = inner + 1; other <= most_members; ++other)); do later+="hasInit($other, mayThrow), "; done
  pairs+="allOf(hasInit($inner, nested), anyOf(${later}unless(anything()))), "
done

# A member's default initialiser has no matcher of its own, and is known by having no parts.
query=(
  -c 'set bind-root false'
  -c 'let hasDestructor hasMethod(cxxDestructorDecl(hasBody(stmt())))'
  -c 'let ours recordType(hasDeclaration(cxxRecordDecl(unless(isExpansionInSystemHeader()), hasDestructor)))'
  -c 'let byDefault expr(unless(has(expr())), unless(declRefExpr()), unless(cxxConstructExpr()))'
  -c 'let nested expr(anyOf(initListExpr(), byDefault), hasType(hasUnqualifiedDesugaredType(ours)))'
  -c 'let safe functionDecl(isNoThrow())'
  -c 'let call expr(anyOf(callExpr(unless(callee(safe))), cxxConstructExpr(unless(hasDeclaration(safe)))))'
  -c 'let mayThrow expr(anyOf(call, hasDescendant(call)))'
  -c 'let outer expr(unless(isExpansionInSystemHeader()), hasType(hasUnqualifiedDesugaredType(recordType())))'
  -c "match initListExpr(outer, anyOf(${pairs%, })).bind(\"name the types of its nested aggregates\")"
)

sample=$build/nested_aggregate_$$.cpp
trap 'rm -f -- "$sample"' EXIT
echo 'struct M { ~M(); }; struct In { M m; }; struct Out { In in; int last; }; int f(); Out out{{}, f()};' >"$sample"
if [[ $(clang-query "${query[@]}" "$sample" --) != *'binds here'* ]]; then
  echo "$0: the query does not find a known case" >&2
  exit 1
fi

found=$(clang-query -p "$build" "${query[@]}" "$@")
! grep -A 1 --no-group-separator 'binds here' <<<"$found"
