sbench_add_plugin(ordered enumerator.c ordered.c)
target_link_libraries(ordered PRIVATE plugins_common)
