sbench_add_plugin(altered altered.c)
target_link_libraries(altered PRIVATE generators_shared)
