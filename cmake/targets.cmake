# How a code folder becomes a target.

# Most of a file's compile time goes on library headers and their templates, which files joined into one unit share.
# A target is one unit; in a Dev build, where an edit should be quick, each folder is.
function(sandtable_join target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SANDTABLE_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    set(group all)
    if(CMAKE_BUILD_TYPE STREQUAL Dev)
      cmake_path(GET source PARENT_PATH group)
      cmake_path(GET group FILENAME group)
    endif()
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
  endforeach()
endfunction()

# Makes the current folder's sources, but for main.cpp, a static library. Its scripts, styles and pages are embedded.
# EXCEPT leaves out the paths that match a pattern.
function(sandtable_library target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" EXCEPT "")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  if(given_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "${given_EXCEPT}")
  endif()
  if(NOT sources)
    file(CONFIGURE OUTPUT empty.cpp CONTENT "")
    set(sources "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")
  endif()
  add_library(${target} STATIC ${sources})
  sandtable_join(${target})
  target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_include_directories(${target} SYSTEM PUBLIC "${PROJECT_BINARY_DIR}/generated")

  file(GLOB_RECURSE assets CONFIGURE_DEPENDS *.css *.html *.js *.json)
  foreach(asset IN LISTS assets)
    get_filename_component(name "${asset}" NAME)
    string(MAKE_C_IDENTIFIER "${name}" name)
    sandtable_embed(${name} "${asset}")
  endforeach()
endfunction()

# Writes "embedded/NAME.hpp", in which the string_view sandtable::embedded::NAME is the text of a file.
function(sandtable_embed name path)
  file(READ "${path}" text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
  configure_file("${PROJECT_SOURCE_DIR}/cmake/embedded.hpp.in" "${PROJECT_BINARY_DIR}/generated/embedded/${name}.hpp" @ONLY)
endfunction()

# Links a C library that not every system ships with a CMake package.
function(sandtable_link_c_library target library header)
  if(TARGET ${library})
    target_link_libraries(${target} PRIVATE ${library})
    return()
  endif()
  find_library(${library}_LIBRARY ${library})
  find_path(${library}_INCLUDE_DIR ${header})
  if(NOT ${library}_LIBRARY OR NOT ${library}_INCLUDE_DIR)
    message(FATAL_ERROR "lib${library} is missing. docs/install.md lists the packages and the build options.")
  endif()
  target_link_libraries(${target} PRIVATE "${${library}_LIBRARY}")
  target_include_directories(${target} SYSTEM PRIVATE "${${library}_INCLUDE_DIR}")
endfunction()
