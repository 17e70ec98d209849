# sbench_add_plugin(NAME SOURCE...) builds NAME.so, which exports its entry point and nothing else.
function(sbench_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE sbench::plugin)
  set_target_properties(${name} PROPERTIES
    PREFIX "" C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
  target_link_options(${name} PRIVATE
    "LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin.map")
  # Without a build type CMake does not optimise, and the plugin's times would mean nothing.
  if(NOT "${CMAKE_C_FLAGS} ${CMAKE_CXX_FLAGS}" MATCHES "(^| )-O")
    target_compile_options(${name} BEFORE PRIVATE $<$<CONFIG:>:-O2>)
  endif()
  # Lines and inlined calls, for profiles and backtraces. This changes no instruction.
  if(NOT "${CMAKE_C_FLAGS} ${CMAKE_CXX_FLAGS}" MATCHES "(^| )-g")
    target_compile_options(${name} BEFORE PRIVATE $<$<NOT:$<CONFIG:Debug,RelWithDebInfo>>:-g1>)
  endif()
  # Clang leaves the sanitizer runtime's symbols for the program to define.
  if(NOT SBENCH_SANITIZE)
    target_link_options(${name} PRIVATE "LINKER:-z,defs")
  endif()
endfunction()
