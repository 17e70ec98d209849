find_package(PkgConfig REQUIRED)
pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC
  BUILD_DIR="${PROJECT_BINARY_DIR}" SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC
  sudoku os sbench::plugin PkgConfig::CRITERION PkgConfig::JANSSON ${CMAKE_DL_LIBS})

# test_program(KIND FOLDER LIBRARY...) makes the Criterion program KIND_tests of FOLDER/*_test.c.
set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_SOURCE_DIR}/list_suites.cmake)
function(test_program kind folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.c)
  add_executable(${kind}_tests ${sources})
  target_link_libraries(${kind}_tests PRIVATE test_support ${ARGN})
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${kind}_suites.cmake)
  file(GENERATE OUTPUT ${script} CONTENT "add_suites(${kind} [[$<TARGET_FILE:${kind}_tests>]])\n")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${script})
endfunction()

get_property(bundled GLOBAL PROPERTY SBENCH_BUNDLED_PLUGINS)

test_program(plugin plugins)
add_dependencies(plugin_tests ${bundled})

get_property(modules GLOBAL PROPERTY SBENCH_MODULES)
test_program(unit unit ${modules})

test_program(e2e e2e)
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
