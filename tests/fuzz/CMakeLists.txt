# Every build replays corpus/ through the targets. The fuzzers themselves need Clang; tests/fuzz/run builds them.

add_library(fuzz_targets_rules OBJECT rule_targets.cpp)
target_link_libraries(fuzz_targets_rules PUBLIC sandtable_sim)
add_library(fuzz_targets_shard OBJECT shard_target.cpp)
target_link_libraries(fuzz_targets_shard PUBLIC sandtable_analysis)

add_executable(test_fuzz corpus_test.cpp)
target_link_libraries(test_fuzz PRIVATE test_support fuzz_targets_rules fuzz_targets_shard)
add_test(NAME fuzz/corpus_test.cpp COMMAND test_fuzz)

function(add_fuzzer target library)
  add_executable(fuzz_${target} EXCLUDE_FROM_ALL entry.cpp)
  target_compile_definitions(fuzz_${target} PRIVATE SANDTABLE_FUZZ_TARGET=${target})
  target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz_${target} PRIVATE ${library} test_support)
endfunction()

foreach(target rule_file sheet formula game settings)
  add_fuzzer(${target} fuzz_targets_rules)
endforeach()
add_fuzzer(shard fuzz_targets_shard)
