sbench_add_plugin(dlx dlx.c links.c)
target_link_libraries(dlx PRIVATE plugins_common)
