sbench_add_plugin(minimal minimal.c pencilmarks.c)
target_link_libraries(minimal PRIVATE generators_shared difficulty)
