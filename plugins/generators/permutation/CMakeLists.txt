sbench_add_plugin(permutation permutation.c)
