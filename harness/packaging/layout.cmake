# Where each part is installed. The parts find one another by relative paths, so the tree can move.
include(GNUInstallDirs)

# place(NAME DIR [BELOW]) sets full_NAME, and NAME_dir for install(). An absolute folder inside the
# prefix becomes relative, so that it follows `cmake --install --prefix`.
macro(place name dir)
  string(JOIN / full_${name} "${CMAKE_INSTALL_FULL_${dir}}" ${ARGN})
  file(RELATIVE_PATH ${name}_dir "${CMAKE_INSTALL_PREFIX}/" "${full_${name}}")
  if(${name}_dir MATCHES "^\\.\\./")
    set(${name}_dir "${full_${name}}")
    set(outside_prefix CMAKE_INSTALL_${dir})
  elseif(${name}_dir STREQUAL "")
    set(${name}_dir .)
  endif()
endmacro()

place(bin BINDIR)
place(plugins LIBDIR sbench/plugins)
place(include INCLUDEDIR)
place(data DATADIR sbench)
place(doc DOCDIR)
place(man MANDIR man1)
place(completion DATADIR bash-completion/completions)
# A plugin links nothing, so these two are the same on every architecture.
place(package DATADIR cmake/sbench)
place(pkgconfig DATADIR pkgconfig)

foreach(part plugins data package include)
  file(RELATIVE_PATH bin_to_${part} "${full_bin}" "${full_${part}}")
endforeach()
set_property(SOURCE os/locate.c APPEND PROPERTY COMPILE_DEFINITIONS
  BIN_TO_PLUGINS="${bin_to_plugins}" BIN_TO_DATA="${bin_to_data}" BIN_TO_PACKAGE="${bin_to_package}"
  BIN_TO_INCLUDE="${bin_to_include}")

# In the build tree, the data lies beside the programs.
foreach(folder configs datasets harness/starter harness/include)
  cmake_path(GET folder FILENAME name)
  if(NOT EXISTS ${PROJECT_BINARY_DIR}/${name})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/${name} SYMBOLIC)
  endif()
endforeach()
