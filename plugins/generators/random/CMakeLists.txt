sbench_add_plugin(random random.c)
target_link_libraries(random PRIVATE generators_shared)
