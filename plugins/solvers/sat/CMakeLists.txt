option(SBENCH_SAT "Build the sat plugin, if CaDiCaL is installed" ON)

# A link shows that the library is there, and is one for the machine that we compile for.
include(CheckCSourceCompiles)
set(cadical cadical stdc++ m)
set(CMAKE_REQUIRED_LIBRARIES ${cadical})
set(CMAKE_REQUIRED_QUIET ON)
if(NOT SBENCH_HAS_CADICAL)
  unset(SBENCH_HAS_CADICAL CACHE) # It may have been installed since the last try.
endif()
check_c_source_compiles("#include <ccadical.h>\nint main(void) { return !ccadical_init(); }"
                        SBENCH_HAS_CADICAL)
if(NOT SBENCH_HAS_CADICAL OR NOT SBENCH_SAT)
  message(NOTICE "The sat plugin is left out, so hard boards above 9x9 will be slow and may stay "
                 "unverified. It needs CaDiCaL (libcadical-dev) and SBENCH_SAT=ON.")
  return()
endif()

sbench_add_plugin(sat formula.c sat.c)
target_link_libraries(sat PRIVATE bitmask_search ${cadical})
