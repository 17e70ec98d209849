# The generators use the search too.
add_library(bitmask_search STATIC search.c)
target_link_libraries(bitmask_search PUBLIC plugins_common)

sbench_add_plugin(bitmask bitmask.c)
target_link_libraries(bitmask PRIVATE bitmask_search)
