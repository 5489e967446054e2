# Built only when asked for by name, as bench/run does.

add_executable(streams EXCLUDE_FROM_ALL streams.cpp)
target_include_directories(streams PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_options(streams PRIVATE -O3)

# Whatever the build's type and options, the yardsticks get the flags in their opening comments.
set_directory_properties(PROPERTIES COMPILE_OPTIONS "" LINK_OPTIONS "")
string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
set(CMAKE_CXX_FLAGS_${type} "")

add_executable(yardstick_bridge_ambush EXCLUDE_FROM_ALL yardstick/bridge_ambush.cpp)
target_compile_options(yardstick_bridge_ambush PRIVATE -O3 -ffp-contract=off -fno-math-errno)
add_executable(yardstick_generals EXCLUDE_FROM_ALL yardstick/generals.cpp)
target_compile_options(yardstick_generals PRIVATE -O3)
add_executable(yardstick_broadsides EXCLUDE_FROM_ALL yardstick/broadsides.cpp)
target_compile_options(yardstick_broadsides PRIVATE -O3)
add_executable(yardstick_squads EXCLUDE_FROM_ALL yardstick/squads.cpp)
target_compile_options(yardstick_squads PRIVATE -O3 -ffp-contract=off -fno-math-errno)
