add_library(plugins_common STATIC geometry.c)
target_link_libraries(plugins_common PUBLIC sbench::plugin)
