# What lanes_cpus.sh runs on emulated CPUs.
add_executable(lanes_cpus ${CMAKE_CURRENT_LIST_DIR}/lanes_cpus.c)
target_link_libraries(lanes_cpus PRIVATE sudoku sbench::plugin ${CMAKE_DL_LIBS})
add_dependencies(lanes_cpus lanes)

# Many CPUs lack AVX-512, so the tests also get a lanes plugin whose "portable" variant is really
# the AVX-512 kernel, with SIMDe emulating its instructions.
find_path(SIMDE_INCLUDE_DIR simde/x86/avx512/ternarylogic.h)
if(NOT SIMDE_INCLUDE_DIR)
  message(STATUS "SIMDe not found (libsimde-dev): lanes' AVX-512 kernel is tested only natively")
  return()
endif()

set(lanes_dir ${PROJECT_SOURCE_DIR}/plugins/solvers/lanes)
add_library(lanes_emulated MODULE
  ${lanes_dir}/plugin.c ${lanes_dir}/engine.c ${lanes_dir}/weighted.c ${lanes_dir}/search.c
  ${lanes_dir}/pencilmarks/solve.c)
target_link_libraries(lanes_emulated PRIVATE sbench::plugin)
target_include_directories(lanes_emulated PRIVATE ${PROJECT_SOURCE_DIR}/plugins)
target_include_directories(lanes_emulated SYSTEM PRIVATE
  ${CMAKE_CURRENT_LIST_DIR}/lanes_simde ${SIMDE_INCLUDE_DIR})
target_compile_definitions(lanes_emulated PRIVATE LANES=16 LANES_KERNEL=lanes_kernel_portable
  PENCILMARK_KERNEL=pencilmark_kernel_portable)
# SIMDe lets signed bytes wrap, which the sanitizers report, and they make it very slow to compile.
target_compile_options(lanes_emulated PRIVATE -O1 -g0 -Wno-psabi -fwrapv -fno-sanitize=all)

add_dependencies(plugin_tests lanes_emulated)
target_compile_definitions(plugin_tests PRIVATE LANES_EMULATED="$<TARGET_FILE:lanes_emulated>")
