option(SBENCH_SAT "Build the sat plugin, if CaDiCaL is installed" ON)

# A link shows that the library is there, and is one for the machine that we compile for.
include(CheckCSourceCompiles)
set(cadical cadical stdc++ m)
set(CMAKE_REQUIRED_LIBRARIES ${cadical})
set(CMAKE_REQUIRED_QUIET ON)
if(NOT SBENCH_HAS_CADICAL)
  unset(SBENCH_HAS_CADICAL CACHE) # It may have been installed since the last try.
endif()
set(use_of_cadical "#include <ccadical.h>\nint main(void) { return !ccadical_init(); }")
check_c_source_compiles("${use_of_cadical}" SBENCH_HAS_CADICAL)
if(NOT SBENCH_HAS_CADICAL OR NOT SBENCH_SAT)
  message(NOTICE "The sat plugin is left out, so hard boards above 9x9 will be slow and may stay "
                 "unverified. It needs CaDiCaL (libcadical-dev) and SBENCH_SAT=ON.")
  file(REMOVE ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/sat.so) # from an earlier configuration
  return()
endif()

# Loading the shared C++ library takes as long as solving dozens of 16x16 puzzles, so the parts that
# CaDiCaL needs are linked in where that is possible.
set(linked_in cadical -l:libstdc++.a m -static-libgcc -Wl,--gc-sections)
set(CMAKE_REQUIRED_LIBRARIES ${linked_in} -shared -Wl,-z,defs)
set(CMAKE_REQUIRED_FLAGS -fPIC)
check_c_source_compiles("${use_of_cadical}" SBENCH_HAS_STATIC_CXX)
if(SBENCH_HAS_STATIC_CXX)
  set(cadical ${linked_in})
endif()

sbench_add_plugin(sat formula.c sat.c)
target_link_libraries(sat PRIVATE bitmask_search ${cadical})
# The C++ library allocates a pool as it loads, and never frees it, so it must not load twice.
target_link_options(sat PRIVATE LINKER:-z,nodelete)

# CaDiCaL is a static library, so its licence goes wherever the plugin is installed.
set(SBENCH_CADICAL_NOTICE /usr/share/doc/libcadical-dev/copyright
    CACHE FILEPATH "CaDiCaL's licence, which is installed with the sat plugin")
