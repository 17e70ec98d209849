find_package(PkgConfig REQUIRED)
pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC
  BUILD_DIR="${PROJECT_BINARY_DIR}" SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC
  sudoku os sbench::plugin PkgConfig::CRITERION PkgConfig::JANSSON ${CMAKE_DL_LIBS})

# suite(NAME FOLDER) makes one Criterion program of FOLDER/*_test.c.
function(suite name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.c)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE test_support ${ARGN})
  # Criterion loses timeouts among parallel jobs, and lets sanitizer findings pass unless they abort.
  add_test(NAME ${name} COMMAND ${name} -j1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 1200
    ENVIRONMENT "ASAN_OPTIONS=abort_on_error=1;UBSAN_OPTIONS=halt_on_error=1")
endfunction()

get_property(bundled GLOBAL PROPERTY SBENCH_BUNDLED_PLUGINS)

suite(plugin_tests plugins)
add_dependencies(plugin_tests ${bundled})

get_property(modules GLOBAL PROPERTY SBENCH_MODULES)
suite(unit_tests unit ${modules})

suite(e2e_tests e2e)
add_dependencies(e2e_tests ${bundled})
add_dependencies(e2e_tests sbench sudoku_program)

add_test(NAME layering COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
                               -P ${CMAKE_CURRENT_SOURCE_DIR}/layering.cmake)

# A folder that needs more than its *_test.c files says so in a NAME.cmake beside them.
file(GLOB extras CONFIGURE_DEPENDS */*.cmake)
foreach(extra IN LISTS extras)
  include(${extra})
endforeach()

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/bench/CMakeLists.txt)
  add_subdirectory(bench)
endif()
