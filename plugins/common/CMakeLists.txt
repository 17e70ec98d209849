add_library(plugins_common STATIC geometry.c)
target_link_libraries(plugins_common PUBLIC sbench::plugin)

# sbench links this too, for its rate and check commands.
add_library(wide_techniques OBJECT techniques.c)
target_compile_definitions(wide_techniques PRIVATE WIDE_SETS)
target_link_libraries(wide_techniques PRIVATE plugins_common)
add_library(difficulty STATIC difficulty.c techniques.c $<TARGET_OBJECTS:wide_techniques>)
target_link_libraries(difficulty PRIVATE plugins_common)
target_include_directories(difficulty INTERFACE ..)
