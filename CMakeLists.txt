cmake_minimum_required(VERSION 3.20)
project(sandtable VERSION 1.0.0 DESCRIPTION "Monte Carlo rules-balance simulator for tabletop wargames" LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug, or Dev: unoptimised but for sim/, with tests" FORCE)
endif()
string(COMPARE EQUAL "${CMAKE_BUILD_TYPE}" Dev is_dev_build)

option(SANDTABLE_XLSX "Write Excel workbooks; needs libxlsxwriter" ON)
option(SANDTABLE_HTML "Write HTML reports; needs Chart.js" ON)
option(SANDTABLE_TESTS "Build the tests" ${is_dev_build})
option(SANDTABLE_WERROR "Treat warnings as errors" OFF)
set(SANDTABLE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

include(GNUInstallDirs)
include(cmake/compiler.cmake)
include(cmake/targets.cmake)

find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(rules)
add_subdirectory(sim)
add_subdirectory(analysis)
add_subdirectory(cli)

if(SANDTABLE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
