sbench_add_plugin(ordered listing.c ordered.c)
target_link_libraries(ordered PRIVATE plugins_common)
