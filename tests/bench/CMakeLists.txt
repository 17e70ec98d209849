# Programs that the scripts in this folder run. No test depends on them: speed is never asserted.
add_executable(bare_loop bare_loop.c)
target_link_libraries(bare_loop PRIVATE dataset os sbench::plugin ${CMAKE_DL_LIBS})
set_target_properties(bare_loop PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)

# What ./dev bench builds.
get_property(bundled GLOBAL PROPERTY SBENCH_BUNDLED_PLUGINS)
add_custom_target(benchmarks)
add_dependencies(benchmarks bare_loop sbench ${bundled})

# The programs of calibrate.sh.
sbench_add_plugin(handicapped calibrate/handicapped.c)
add_library(calibrate_job SHARED calibrate/job.c calibrate/handicapped.c)
foreach(solver handicapped calibrate_job)
  target_include_directories(${solver} PRIVATE
    ${PROJECT_SOURCE_DIR}/plugins ${PROJECT_SOURCE_DIR}/harness)
  target_link_libraries(${solver} PRIVATE bitmask_search sbench::plugin)
endforeach()

# The script has sbench compile these. They are targets so that they get the project's checks.
add_library(calibrate_sources OBJECT calibrate/placement.c calibrate/wrapper.c)
target_link_libraries(calibrate_sources PRIVATE os sbench::plugin)

add_executable(calibrate_passes calibrate/passes.c)
target_link_libraries(calibrate_passes PRIVATE calibrate_job)
add_executable(calibrate_load calibrate/load.c)
target_link_libraries(calibrate_load PRIVATE os)

set(calibrate_targets handicapped calibrate_job calibrate_passes calibrate_load)
set_target_properties(${calibrate_targets} PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
add_dependencies(benchmarks ${calibrate_targets})

add_executable(read_only read_only.c)
target_link_libraries(read_only PRIVATE dataset)
set_target_properties(read_only PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
add_dependencies(benchmarks read_only)

# The program of tail.sh.
add_executable(tail_puzzles tail_puzzles.c)
target_link_libraries(tail_puzzles PRIVATE dataset)
set_target_properties(tail_puzzles PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
add_dependencies(benchmarks tail_puzzles)

# The yardstick of large.sh.
if(TARGET sat)
  sbench_add_plugin(plain_clauses plain_clauses.c)
  target_include_directories(plain_clauses PRIVATE ${PROJECT_SOURCE_DIR}/plugins)
  target_link_libraries(plain_clauses PRIVATE bitmask_search cadical stdc++ m)
  set_target_properties(plain_clauses PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
  add_dependencies(benchmarks plain_clauses)
endif()

# explain.sh has sbench compile this. It is a target so that it gets the project's checks.
add_library(planted_source OBJECT planted.c)
