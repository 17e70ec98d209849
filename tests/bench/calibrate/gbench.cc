/* The calibration's job under Google Benchmark. calibrate.sh compiles this file, so that the
 * project's own build needs neither that library nor a C++ compiler. */
#include "job.h"

#include <benchmark/benchmark.h>
#include <cstdio>

int main(int argc, char **argv) {
    benchmark::Initialize(&argc, argv);
    job *work = argc == 5 ? job_open(argv + 1) : nullptr;
    if (!work) {
        std::fputs("usage: calibrate_gbench FILE PERMILLE RARE_FACTOR NAME [OPTIONS]\n", stderr);
        return 2;
    }
    benchmark::RegisterBenchmark(argv[4], [work](benchmark::State &state) {
        while (state.KeepRunning()) {
            job_pass(work);
        }
    });
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    job_close(work);
    return 0;
}
