sbench_add_plugin(hard hill_climb.c hard.c)
target_link_libraries(hard PRIVATE generators_shared)
