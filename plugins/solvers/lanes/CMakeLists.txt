add_library(lanes_engine STATIC engine.c weighted.c)
target_link_libraries(lanes_engine PUBLIC sbench::plugin)

sbench_add_plugin(lanes plugin.c)
target_link_libraries(lanes PRIVATE lanes_engine)
# Each worker gets a copy of the file, and more than half of it would be line tables.
target_link_options(lanes PRIVATE -gz)

# Compiles both searches for one instruction set. engine.c must ask the CPU for all that the flags
# allow. The library is static, so only those who use the pencilmark search get it.
function(lanes_add_kernel variant lanes)
  add_library(lanes_${variant} OBJECT search.c)
  add_library(lanes_pencilmarks_${variant} OBJECT pencilmarks/solve.c)
  foreach(target lanes_${variant} lanes_pencilmarks_${variant})
    target_link_libraries(${target} PRIVATE sbench::plugin)
    target_compile_definitions(${target} PRIVATE LANES=${lanes}
      LANES_KERNEL=lanes_kernel_${variant} PENCILMARK_KERNEL=pencilmark_kernel_${variant})
    target_compile_options(${target} PRIVATE ${ARGN})
  endforeach()
  target_sources(lanes_engine PRIVATE $<TARGET_OBJECTS:lanes_${variant}>
    $<TARGET_OBJECTS:lanes_pencilmarks_${variant}>)
endfunction()

lanes_add_kernel(portable 4)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  lanes_add_kernel(avx2 8 -mavx2 -mbmi -mbmi2 -mpopcnt)
  lanes_add_kernel(avx512 16 -mavx512f -mavx512bw -mavx512vl -mbmi -mbmi2 -mpopcnt)
  target_compile_definitions(lanes_engine PUBLIC LANES_X86)
endif()
