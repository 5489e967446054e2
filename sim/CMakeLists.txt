sandtable_library(sandtable_sim)
target_link_libraries(sandtable_sim PUBLIC sandtable_rules Threads::Threads PRIVATE hwy::hwy TBB::tbb)

# What the compiler inlines into the interpreter must not depend on its neighbours.
set_target_properties(sandtable_sim PROPERTIES UNITY_BUILD OFF)
# Tests play many games, which an unoptimised engine would make slow.
target_compile_options(sandtable_sim PRIVATE $<$<CONFIG:Dev>:-O2>)

# Only optimised GCC turns every handler's last call into a jump; elsewhere play uses a plain switch.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT SANDTABLE_SANITIZE)
  set_source_files_properties(engine/threaded.cpp PROPERTIES
    COMPILE_DEFINITIONS $<$<CONFIG:Release,RelWithDebInfo>:SANDTABLE_TAIL_CALLS>
    COMPILE_OPTIONS "-fno-crossjumping;-fno-tree-tail-merge;-fno-stack-protector")
endif()
