add_dependencies(e2e_tests manuals)
add_test(NAME install_completion
         COMMAND ${CMAKE_CURRENT_LIST_DIR}/completion.sh ${PROJECT_BINARY_DIR})
# A sanitized program is not one to hand out, and a cross-built one does not run here.
if(NOT SBENCH_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  foreach(way prefix deb)
    add_test(NAME install_${way} COMMAND ${CMAKE_CURRENT_LIST_DIR}/${way}.sh ${PROJECT_BINARY_DIR})
    set_tests_properties(install_${way} PROPERTIES
      TIMEOUT 600 COST 100 SKIP_RETURN_CODE 77 RESOURCE_LOCK install_manifest)
  endforeach()
endif()
