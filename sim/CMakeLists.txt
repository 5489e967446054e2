sandtable_library(sandtable_sim)
target_link_libraries(sandtable_sim PUBLIC sandtable_rules Threads::Threads PRIVATE hwy::hwy TBB::tbb)

# Tests play many games, which an unoptimised engine would make slow.
target_compile_options(sandtable_sim PRIVATE $<$<CONFIG:Dev>:-O2>)
