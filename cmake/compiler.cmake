# The language standard, warnings and sanitizers, for every target.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Warnings are for those who change the code. Looking for them slows everyone else's build.
if(SANDTABLE_WERROR OR NOT CMAKE_BUILD_TYPE STREQUAL Release)
  add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
  # At -O3, g++ 12 sees an overlap in "text" + std::string that is not there.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict)
  endif()
  # In a joined unit every source file is included, and so is warned about as if it were a header.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    add_compile_options(-Wno-subobject-linkage)
  endif()
else()
  add_compile_options(-w)
endif()
# Fused multiply-add would change results between machines.
add_compile_options(-ffp-contract=off -fno-math-errno)

# Nearly all of a job's time goes in sim/, which asks for more. Elsewhere more than this only slows the build.
if(CMAKE_BUILD_TYPE STREQUAL Release)
  add_compile_options(-Og)
endif()

# g++ spends an eighth of its time on a large unit in collecting garbage, and saves a gigabyte by it.
cmake_host_system_information(RESULT megabytes QUERY TOTAL_PHYSICAL_MEMORY)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_BUILD_TYPE STREQUAL Release AND megabytes GREATER 20000)
  add_compile_options(--param=ggc-min-heapsize=4000000)
endif()

if(SANDTABLE_WERROR)
  add_compile_options(-Werror)
endif()

if(SANDTABLE_SANITIZE)
  add_compile_options(-fsanitize=${SANDTABLE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
  add_link_options(-fsanitize=${SANDTABLE_SANITIZE})
endif()
