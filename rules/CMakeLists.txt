sandtable_library(sandtable_rules)
target_link_libraries(sandtable_rules PUBLIC sandtable_platform Boost::headers fmt::fmt nlohmann_json::nlohmann_json)
sandtable_link_c_library(sandtable_rules utf8proc utf8proc.h)

# Result files record the version, so every folder above may use it.
target_compile_definitions(sandtable_rules PUBLIC SANDTABLE_VERSION="${PROJECT_VERSION}")

# These are asked at every choice of a game.
set_source_files_properties(strategy/network.cpp strategy/quick_network.cpp strategy/table_policy.cpp
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release,Dev>:-O2>)
