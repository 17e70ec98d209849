target_link_libraries(e2e_tests PRIVATE PkgConfig::EXPAT) # html_test.c parses the SVG chart

add_test(NAME page COMMAND ${CMAKE_CURRENT_LIST_DIR}/page.sh ${PROJECT_BINARY_DIR})
set_tests_properties(page PROPERTIES TIMEOUT 600 COST 100 SKIP_RETURN_CODE 77)
