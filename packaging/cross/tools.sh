# shellcheck shell=bash
# Fetches what building for other systems needs and apt cannot install. It follows packaging/build.sh.

cross=${SANDTABLE_CROSS_DIR:-${build:?}/cross}
sources=$cross/sources
emscripten_version=4.0.9

# Debian's sources of the libraries, so that every system gets the versions that the tests run with. apt is given
# lists of its own, which leaves the system's alone.
fetch_sources() {
  [[ ! -f $sources/fetched ]] || return 0
  say "fetching the libraries' sources"
  local lists=$cross/apt name
  rm -rf -- "$lists" "$sources"
  mkdir -p -- "$lists"/{lists/partial,none} "$sources"/{include,boost1.74}
  # shellcheck disable=SC2016 # these are apt's fields
  local format='deb-src $(REPO_URI) $(RELEASE) main'
  [[ -n $(apt-get indextargets 'Label: Debian') ]] || quietly apt-get update
  apt-get indextargets --format "$format" 'Label: Debian' 'Component: main' | sort -u >"$lists/sources.list"
  local apt=(apt-get -o Dir::Etc::SourceList="$lists/sources.list" -o Dir::Etc::SourceParts="$lists/none"
    -o Dir::State::Lists="$lists/lists" -o Dir::Cache="$lists/cache" -o Acquire::Retries=3)
  local whole=(asmjit fmtlib libxlsxwriter onetbb utf8proc zlib)
  quietly "${apt[@]}" update || fail "could not read Debian's list of sources"
  (cd -- "$lists" && quietly "${apt[@]}" source --only-source --download-only boost1.74 "${whole[@]}") ||
    fail "could not fetch the libraries' sources"
  for name in "${whole[@]}"; do
    quietly dpkg-source --no-copy --extract "$lists/$name"_*.dsc "$sources/$name"
  done
  tar -xf "$lists"/boost1.74_*.orig.tar.* -C "$sources/boost1.74" --strip-components=1 \
    --wildcards '*/libs/program_options/src/*' '*/LICENSE_1_0.txt'
  # These headers are the same for every system, unlike the rest of their folder.
  ln -s /usr/include/{boost,fmt,nlohmann} "$sources/include"
  rm -rf -- "$lists"
  touch -- "$sources/fetched"
}

# Debian's Emscripten is too old for C++20's ranges.
install_emscripten() {
  local prefix=$cross/emscripten
  [[ ! -f $prefix/installed-$emscripten_version ]] || return 0
  command -v micromamba >/dev/null ||
    fail "the workbench needs Emscripten, which is installed with micromamba; docs/developing.md says where to get that"
  say "installing Emscripten $emscripten_version with micromamba"
  rm -rf -- "$prefix"
  quietly micromamba create --yes --prefix "$prefix" --override-channels --channel conda-forge \
    "emscripten=$emscripten_version" || fail "could not install Emscripten"
  touch -- "$prefix/installed-$emscripten_version"
}

use_emscripten() {
  export CONDA_PREFIX=$cross/emscripten
  export PATH=$PATH:$CONDA_PREFIX/bin
  export SANDTABLE_EMSCRIPTEN=$CONDA_PREFIX/lib/emscripten-$emscripten_version
}
