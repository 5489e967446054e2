option(SANDTABLE_NATIVE "Compile rules to x86-64 machine code, if asmjit is installed" ON)

set(native OFF)
if(TARGET asmjit)
  set(native ${SANDTABLE_NATIVE})
elseif(SANDTABLE_NATIVE AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  find_package(asmjit CONFIG QUIET)
  if(asmjit_FOUND)
    # Later releases renamed its functions.
    include(CheckCXXSourceCompiles)
    set(CMAKE_REQUIRED_LIBRARIES asmjit::asmjit)
    check_cxx_source_compiles("#include <asmjit/core/api-config.h>
      static_assert(ASMJIT_LIBRARY_VERSION >= 0x010900 && ASMJIT_LIBRARY_VERSION < 0x011100);
      int main() {}" SANDTABLE_ASMJIT_FITS)
    set(native ${SANDTABLE_ASMJIT_FITS})
  endif()
  if(NOT native)
    message(WARNING "asmjit 1.9 to 1.16 was not found, so the interpreter will play every game, more slowly.")
  endif()
endif()

set(left_out /one_thread\\.cpp)
if(EMSCRIPTEN)
  set(left_out /tbb_arena\\.cpp)
endif()
if(NOT native)
  string(APPEND left_out "|/native/x86/")
endif()
sandtable_library(sandtable_sim EXCEPT "${left_out}")
if(native)
  target_link_libraries(sandtable_sim PRIVATE asmjit::asmjit)
endif()
if(EMSCRIPTEN)
  # clang's flatten goes only one call deep, and calls are dear in WebAssembly.
  set_source_files_properties(engine/interpreter.cpp PROPERTIES COMPILE_OPTIONS "-mllvm;-inline-threshold=1500")
else()
  target_link_libraries(sandtable_sim PUBLIC Threads::Threads PRIVATE TBB::tbb)
endif()
target_compile_definitions(sandtable_sim PRIVATE SANDTABLE_NATIVE=$<BOOL:${native}>)
target_link_libraries(sandtable_sim PUBLIC sandtable_rules)

# Games are played here, and tests play many.
target_compile_options(sandtable_sim PRIVATE $<$<CONFIG:Release,Dev>:-O2>)
