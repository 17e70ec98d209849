# Every folder of solvers/ and generators/ is built, and the plugins all land in plugins/ of the
# build tree. Generators may use solvers, and both may use common/; tests/layering.cmake checks it.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/plugins)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
include_directories(.)
# Line tables for the libraries that plugins link, as sbench_add_plugin gives them to the plugins.
if(NOT CMAKE_C_FLAGS MATCHES "(^| )-g")
  add_compile_options($<$<NOT:$<CONFIG:Debug,RelWithDebInfo>>:-g1>)
endif()

add_subdirectory(common)
file(GLOB lists CONFIGURE_DEPENDS solvers/*/CMakeLists.txt generators/*/CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  add_subdirectory(${folder})
  if(TARGET ${name})
    set_property(GLOBAL APPEND PROPERTY SBENCH_BUNDLED_PLUGINS ${name})
  endif()
endforeach()
