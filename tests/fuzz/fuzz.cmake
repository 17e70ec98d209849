# fuzz_NAME is NAME.c under libFuzzer, in the build that `./dev fuzz` makes. In any other it replays
# NAME/seeds/ and NAME/findings/ as a test.
option(SBENCH_FUZZ "Link the fuzz targets with libFuzzer" OFF)

function(fuzz_target name)
  add_executable(fuzz_${name} fuzz/${name}.c)
  target_include_directories(fuzz_${name} PRIVATE .)
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
  if(SBENCH_FUZZ)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fuzz_${name} PRIVATE fuzz/replay.c)
  endif()
  file(GLOB inputs CONFIGURE_DEPENDS fuzz/${name}/seeds/* fuzz/${name}/findings/*)
  add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${inputs})
  set_tests_properties(fuzz_${name} PROPERTIES TIMEOUT 120)
endfunction()

fuzz_target(config exec)
fuzz_target(puzzles dataset)
fuzz_target(result report_formats PkgConfig::EXPAT)

# Every build compiles the mutator, but only libFuzzer has what it calls.
add_library(fuzz_mutate_json OBJECT fuzz/mutate_json.c)
target_link_libraries(fuzz_mutate_json PRIVATE result)
if(SBENCH_FUZZ)
  target_link_libraries(fuzz_result PRIVATE fuzz_mutate_json)
endif()
