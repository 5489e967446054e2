# The doctest files under each top folder are one program: tests/rules gives test_rules. Fewer programs compile the
# libraries' templates fewer times. Each file is one test to ctest, and so is each test_*.py. A folder with its own
# CMakeLists.txt is left to it.

find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)
# The system's Python comes first because the system's package manager installs the modules that tests import.
find_program(SANDTABLE_PYTHON python3 HINTS /usr/bin REQUIRED)

# The time goes in the product, so optimising the tests themselves would cost more than it saves.
add_compile_options(-O0)

file(CONFIGURE OUTPUT test_headers.cpp CONTENT "")
add_library(test_headers OBJECT "${CMAKE_CURRENT_BINARY_DIR}/test_headers.cpp")
target_link_libraries(test_headers PRIVATE doctest::doctest fmt::fmt)
target_precompile_headers(test_headers PRIVATE support/common_headers.hpp)

function(add_doctest_folder folder)
  string(MAKE_C_IDENTIFIER "test_${folder}" target)
  file(GLOB_RECURSE sources RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${folder}/*.cpp")
  add_executable(${target} ${sources})
  sandtable_join(${target})
  target_precompile_headers(${target} REUSE_FROM test_headers)
  if(folder MATCHES "^(platform|rules|sim|analysis)$")
    target_link_libraries(${target} PRIVATE test_support sandtable_${CMAKE_MATCH_1})
  else()
    target_link_libraries(${target} PRIVATE test_support sandtable_cli)
    if(TARGET sandtable)
      add_dependencies(${target} sandtable)
    endif()
  endif()
  foreach(source IN LISTS sources)
    add_test(NAME ${source} COMMAND ${target} "--source-file=*tests/${source}")
    set_tests_properties(${source} PROPERTIES TIMEOUT 900 FAIL_REGULAR_EXPRESSION "test cases: +0 ")
  endforeach()
endfunction()

file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt")
    add_subdirectory(${folder})
  else()
    add_doctest_folder(${folder})
  endif()
endforeach()

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" test_*.py)
foreach(script IN LISTS scripts)
  add_test(NAME ${script} COMMAND "${SANDTABLE_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/${script}")
  set_tests_properties(${script} PROPERTIES TIMEOUT 900 ENVIRONMENT "SANDTABLE=${PROJECT_BINARY_DIR}/sandtable")
  # tests/run leaves these out where there is no Chromium.
  file(STRINGS "${script}" uses_browser REGEX "BrowserTest")
  if(uses_browser)
    set_tests_properties(${script} PROPERTIES LABELS browser)
  endif()
endforeach()
