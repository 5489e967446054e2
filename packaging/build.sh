# shellcheck shell=bash
# Installs what is missing and builds what has changed, for the launcher and the scripts that test and package.
# Nothing here reads standard input or writes to standard output, which belong to the program.

root=$(cd -P -- "$(dirname -- "${BASH_SOURCE[0]}")/.." >/dev/null && pwd)
build=${SANDTABLE_BUILD_DIR:-$root/build}
[[ $build == /* ]] || build=$PWD/$build
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}

say() { printf 'sandtable: %s\n' "$*" >&2; }

fail() {
  say "$@"
  exit 1
}

# missing_packages LIST...: those in packaging/apt/LIST.txt that no installed package is, or provides.
missing_packages() {
  local list installed
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' | sed -n 's/^installed //p' | tr ', ' '\n')
  for list in "$@"; do
    grep -vxF -f <(printf '%s\n' "$installed") "$root/packaging/apt/$list.txt" || true
  done | sort -u
}

# install_packages LIST...: on a system without apt, CMake will name whatever it cannot find.
install_packages() {
  [[ -z ${SANDTABLE_NO_INSTALL:-} ]] && command -v apt-get >/dev/null || return 0
  local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=600)
  read -r -a missing <<<"$(missing_packages "$@" | tr '\n' ' ')"
  ((${#missing[@]} > 0)) || return 0

  if [[ $(id -u) == 0 ]]; then
    say "installing with apt-get: ${missing[*]}"
  elif command -v sudo >/dev/null; then
    say "installing with sudo apt-get: ${missing[*]}"
    apt=(sudo "${apt[@]}")
  else
    fail "packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}" \
      $'\n'"docs/install.md shows how to build without root."
  fi
  "${apt[@]}" update </dev/null >&2 || say "could not refresh the package lists; trying with the old ones"
  # Some releases have no asmjit. The program works without it.
  if [[ " ${missing[*]} " == *" libasmjit-dev "* ]] && ! apt-cache show libasmjit-dev >/dev/null 2>&1; then
    say "this system has no libasmjit-dev, so games will be played more slowly"
    read -r -a missing <<<"${missing[*]/libasmjit-dev/}"
  fi
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >&2 ||
    fail "could not install ${missing[*]}; docs/install.md shows other ways to build"
}

# quietly COMMAND...: shows what it printed only if it fails.
quietly() {
  "$@" </dev/null >"$build/last-step.log" 2>&1 && return
  cat "$build/last-step.log" >&2
  return 1
}

# configure [CMAKE_OPTION...]
configure() {
  local cache=$build/CMakeCache.txt generator=
  # A cache that was copied or moved along with the checkout still points at the old place.
  if [[ -f $cache && ! $(sed -n 's/^CMAKE_CACHEFILE_DIR:INTERNAL=//p' "$cache") -ef $build ]]; then
    rm -rf -- "$cache" "$build/CMakeFiles"
  fi
  if [[ ! -f $cache ]] && command -v ninja >/dev/null; then generator=-GNinja; fi
  quietly cmake -S "$root" -B "$build" ${generator:+"$generator"} "$@" ||
    fail "CMake could not set up the build; docs/install.md lists what it needs"
}

# compile TARGET...: on a terminal, shows how far it is.
compile() {
  local command=(cmake --build "$build" --parallel "$jobs" --target "$@")
  if [[ -t 2 ]]; then "${command[@]}" </dev/null >&2; else quietly "${command[@]}"; fi || fail "the build failed"
}

# one_at_a_time FUNCTION...: two builds in one folder would damage each other.
one_at_a_time() {
  mkdir -p -- "$build" || fail "cannot make $build; set SANDTABLE_BUILD_DIR to a folder that you can write in"
  (
    if command -v flock >/dev/null && ! flock -n 9; then
      say "waiting for another build to finish"
      flock 9
    fi
    "$@"
  ) 9>"$build/lock"
}

# Folders are looked at too, since that is how a removed file shows.
program_is_current() {
  [[ -x $build/sandtable && -f $build/built ]] &&
    [[ -z $(cd -- "$root" && find CMakeLists.txt cmake platform rules sim analysis cli \
      -newer "$build/built" -print -quit) ]]
}

# build_targets "TARGET..." [CMAKE_OPTION...]: the program and these.
build_targets() {
  local targets
  read -r -a targets <<<"sandtable $1"
  shift
  if ! program_is_current; then
    say "building in $build (some minutes, the first time)"
    rm -f -- "$build/built"
  fi
  # The mark bears the time of the start, so that an edit during the build counts as newer.
  touch -- "$build/building"
  configure "$@"
  compile "${targets[@]}"
  mv -f -- "$build/building" "$build/built"
}
