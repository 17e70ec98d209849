sbench_add_plugin(holes dig.c holes.c grid_file.c)
target_link_libraries(holes PRIVATE generators_shared)
