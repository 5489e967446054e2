# Everything needed to build sandtable without root; see docs/install.md.
name: sandtable
channels:
  - conda-forge
dependencies:
  - cmake
  - cxx-compiler
  - fmt
  - libboost-devel
  - libutf8proc
  - ninja
  - nlohmann_json
  - nodejs  # only for npm, which fetches Chart.js
  - tbb-devel
variables:
  SANDTABLE_NO_INSTALL: "1"
