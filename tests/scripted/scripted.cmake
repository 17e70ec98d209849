# The scheduler, the checker and the hunt on a scripted backend with a virtual clock.
test_program(scripted scripted gate hunt)
target_sources(scripted_tests PRIVATE scripted/backend.c scripted/experiments.c)
