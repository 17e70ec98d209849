sbench_add_plugin(naive naive.c)
