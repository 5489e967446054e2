# How a code folder becomes a target.

# Makes the current folder's sources, but for main.cpp, a static library. Its scripts, styles and pages are embedded.
function(sandtable_library target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  if(NOT sources)
    file(CONFIGURE OUTPUT empty.cpp CONTENT "")
    set(sources "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")
  endif()
  add_library(${target} STATIC ${sources})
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
  find_library(${library}_LIBRARY ${library} REQUIRED)
  find_path(${library}_INCLUDE_DIR ${header} REQUIRED)
  target_link_libraries(${target} PRIVATE "${${library}_LIBRARY}")
  target_include_directories(${target} SYSTEM PRIVATE "${${library}_INCLUDE_DIR}")
endfunction()
