# Builds text files into the program, so that scripts and style sheets can stay in files of their own.
#
#   embed_file(TARGET NAME FILE)
#
# lets TARGET's sources include "embedded/NAME.hpp", which defines the std::string_view sandtable::embedded::NAME.
# The header is written when CMake configures, so that linters find it without a build.
function(embed_file target name file)
  get_filename_component(file "${file}" ABSOLUTE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  file(READ "${file}" hex HEX)
  string(LENGTH "${hex}" digits)
  math(EXPR size "${digits} / 2")
  string(REPEAT "." 64 line)
  string(REGEX REPLACE "(${line})" "\\1\"\n\"" hex "${hex}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "\\\\x\\1" bytes "${hex}")
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/embedded/${name}.hpp" @ONLY CONTENT [[
#pragma once
#include <string_view>
namespace sandtable::embedded {
inline constexpr std::string_view @name@{
"@bytes@", @size@};
}
]])
  target_include_directories(${target} SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/generated")
endfunction()
