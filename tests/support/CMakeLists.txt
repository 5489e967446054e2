# Helpers here may use any code folder: a test program takes only those that it calls.
sandtable_library(test_support)
target_link_libraries(test_support PUBLIC doctest::doctest rapidcheck sandtable_rules)
set_source_files_properties(paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "SANDTABLE_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";SANDTABLE_BUILD_DIR=\"${PROJECT_BINARY_DIR}\"")
set_source_files_properties(doctest_main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
