# What several generators need. They use two of the solvers to keep a puzzle's solution unique.
add_library(generators_shared STATIC minimizer.c removal.c grid.c matching.c count_batch.c)
target_link_libraries(generators_shared PUBLIC plugins_common bitmask_search lanes_engine)
