# The libraries, for a system that has none installed. They are built from the sources that packaging/cross/build
# unpacks, under the names that their own packages use.

enable_language(C)
set(from "${SANDTABLE_LIBRARY_SOURCES}")

function(sandtable_header_library name)
  add_library(${name} INTERFACE IMPORTED)
  target_include_directories(${name} INTERFACE "${from}/include")
  target_compile_definitions(${name} INTERFACE ${ARGN})
endfunction()

# sandtable_source_library(NAME INCLUDE_FOLDER PATTERN...)
function(sandtable_source_library name include)
  list(TRANSFORM ARGN PREPEND "${from}/")
  file(GLOB sources ${ARGN})
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} SYSTEM PUBLIC "${from}/${include}")
  target_compile_options(${name} PRIVATE -w -O1)
endfunction()

# Boost 1.74 uses two templates that libc++ has dropped.
sandtable_header_library(Boost::headers _LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION)
sandtable_header_library(nlohmann_json::nlohmann_json)

sandtable_source_library(fmt include fmtlib/src/format.cc)
add_library(fmt::fmt ALIAS fmt)

sandtable_source_library(program_options include boost1.74/libs/program_options/src/*.cpp)
target_link_libraries(program_options PUBLIC Boost::headers)
set_target_properties(program_options PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
add_library(Boost::program_options ALIAS program_options)

sandtable_source_library(utf8proc utf8proc utf8proc/utf8proc.c)
target_compile_definitions(utf8proc PUBLIC UTF8PROC_STATIC)

sandtable_source_library(zlib zlib zlib/adler32.c zlib/crc32.c zlib/deflate.c zlib/trees.c zlib/zutil.c)
sandtable_source_library(xlsxwriter libxlsxwriter/include libxlsxwriter/src/*.c
  libxlsxwriter/third_party/minizip/ioapi.c libxlsxwriter/third_party/minizip/zip.c
  libxlsxwriter/third_party/tmpfileplus/tmpfileplus.c)
if(WIN32)
  target_sources(xlsxwriter PRIVATE "${from}/libxlsxwriter/third_party/minizip/iowin32.c")
  # MinGW's own snprintf, since msvcrt's rounds the last digit otherwise, and writes 1E-05 as 1E-005.
  target_compile_definitions(xlsxwriter PRIVATE __USE_MINGW_ANSI_STDIO=1 LXW_HAS_SNPRINTF)
endif()
target_compile_definitions(xlsxwriter PRIVATE NOCRYPT NOUNCRYPT USE_NO_MD5 USE_FILE32API)
target_link_libraries(xlsxwriter PRIVATE zlib)

if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  sandtable_source_library(tbb onetbb/include onetbb/src/tbb/*.cpp)
  # Linked statically, it must look for no library of its own when it starts.
  target_compile_definitions(tbb PRIVATE __TBB_BUILD __TBB_DYNAMIC_LOAD_ENABLED=0 __TBB_SOURCE_DIRECTLY_INCLUDED=1)
  target_compile_definitions(tbb PUBLIC __TBB_NO_IMPLICIT_LINKAGE=1 $<$<BOOL:${WIN32}>:_WIN32_WINNT=0x0A00>)
  target_compile_options(tbb PRIVATE -flifetime-dse=1 "$<$<BOOL:${WIN32}>:-mrtm;-mwaitpkg>")
  target_link_libraries(tbb PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
  set_target_properties(tbb PROPERTIES CXX_STANDARD 14)
  add_library(TBB::tbb ALIAS tbb)
endif()

if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  sandtable_source_library(asmjit asmjit/src asmjit/src/asmjit/core/*.cpp asmjit/src/asmjit/x86/*.cpp)
  target_compile_definitions(asmjit PUBLIC ASMJIT_STATIC ASMJIT_NO_FOREIGN ASMJIT_NO_COMPILER ASMJIT_NO_BUILDER)
  set_target_properties(asmjit PROPERTIES CXX_STANDARD 14 UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  add_library(asmjit::asmjit ALIAS asmjit)
endif()
