/* The messages between parent and worker: LOAD, then CREATE, then any number of CALLs. A
 * call that was sampled is followed by SAMPLES. Each is answered by one reply. Both ends are the
 * same program, so the structs are sent as they are. */
#pragma once

#include "os/process/child.h"
#include "os/sampling/hardware_counters.h"
#include "os/sampling/sampler.h"
#include "protocol/batch_memory.h"
#include "sbench/plugin.h"

/* The worker's descriptors. The protocol has its own, so a plugin may print. */
enum {
    PROTOCOL_SOCKET_FD = CHILD_FIRST_EXTRA_FD,
    PROTOCOL_LIBRARY_FD,
    PROTOCOL_INPUT_FD,
    PROTOCOL_OUTPUT_FD,
};

enum { PROTOCOL_NAME_SIZE = 64, PROTOCOL_TEXT_SIZE = 512, PROTOCOL_MOST_FILES = 48 };

typedef enum request_kind {
    REQUEST_LOAD,
    REQUEST_CREATE,
    REQUEST_CALL,
    REQUEST_SAMPLES
} request_kind;

typedef struct load_request {
    char function[PROTOCOL_TEXT_SIZE]; /* empty for a plugin */
    uint32_t flags;
} load_request;

/* Replaces the instance, if there is one. */
typedef struct create_request {
    uint32_t box_width;
    uint32_t box_height;
    batch_size size; /* of the shared memory */
    uint32_t option_count;
    uint64_t seed;
    int64_t option_numbers[SBENCH_MAX_OPTIONS];
    char option_texts[SBENCH_MAX_OPTIONS][PROTOCOL_TEXT_SIZE];
} create_request;

typedef enum observation_kind {
    OBSERVE_NOTHING,
    OBSERVE_ONE_THREAD,  /* many samples, of a plugin that neither sleeps nor uses threads */
    OBSERVE_ALL_THREADS, /* a few hundred samples a second */
    OBSERVE_COUNTERS,
} observation_kind;

typedef struct observation {
    observation_kind kind;
    uint64_t gap_ns; /* between samples */
} observation;

static inline bool observation_takes_samples(observation_kind kind) {
    return kind == OBSERVE_ONE_THREAD || kind == OBSERVE_ALL_THREADS;
}

/* Work on `count` boards, handed to the plugin `step` at a time; each step is timed. */
typedef struct call_request {
    uint32_t count;
    uint32_t step;
    uint64_t limit;      /* solvers */
    uint64_t first;      /* generators */
    uint64_t enough_ns;  /* take no further step after this much time; 0 for no bound */
    observation observe; /* the backend sets it, from the strategy's sample log */
} call_request;

typedef struct request {
    request_kind kind;
    uint64_t serial;
    union {
        load_request load;
        create_request create;
        call_request call;
    };
} request;

typedef struct option_info {
    uint32_t type;
    int64_t min;
    int64_t max;
    char name[PROTOCOL_NAME_SIZE];
    char default_value[PROTOCOL_TEXT_SIZE];
    char help[PROTOCOL_TEXT_SIZE];
    char choices[PROTOCOL_TEXT_SIZE];
} option_info;

typedef struct plugin_info {
    uint32_t generates;
    uint32_t pencilmarks; /* it offers that extension */
    uint32_t capabilities;
    uint32_t min_side;
    uint32_t max_side;
    uint32_t option_count;
    uint32_t counter_count;
    char description[PROTOCOL_TEXT_SIZE];
    char counters[SBENCH_MAX_COUNTERS][PROTOCOL_NAME_SIZE];
    option_info options[SBENCH_MAX_OPTIONS];
} plugin_info;

typedef struct instance_info {
    sbench_instance declared; /* its pointers mean nothing to the parent */
    char variant[PROTOCOL_NAME_SIZE];
    uint64_t create_ns;
} instance_info;

typedef struct call_info {
    uint32_t done;        /* boards finished */
    uint32_t preemptions; /* times the system took the core away */
    uint64_t delay_ns;    /* the part of the time in which other work is known to have had it */
    uint64_t total_ns;    /* of the steps, as a check on their times in the shared memory */
    uint64_t cpu_ns;
    uint64_t page_faults;
    uint64_t counters[SBENCH_MAX_COUNTERS];
    uint8_t has_slept; /* not set for an instance's first call, which may read files */
    uint8_t has_used_threads;
    uint8_t has_hardware_counts;
    uint64_t hardware_counts[HARDWARE_COUNTERS];
} call_info;

typedef enum file_role { FILE_OF_LIBRARY, FILE_OF_PLUGIN, FILE_OF_SBENCH } file_role;

/* A file that the worker has loaded. */
typedef struct sampled_file {
    file_role role;
    uint64_t start;
    uint64_t end;
    uint64_t bias;
    char path[PROTOCOL_TEXT_SIZE];
} sampled_file;

/* Samples as in os/sampling/sampler.h. If it is nearly full, the worker may have more. */
typedef struct sample_batch {
    uint32_t file_count;
    uint32_t word_count;
    sampled_file files[PROTOCOL_MOST_FILES];
    uint64_t words[3072];
} sample_batch;

typedef struct reply {
    uint64_t serial;
    sbench_status status;
    char message[PROTOCOL_TEXT_SIZE];
    union {
        plugin_info plugin;
        instance_info instance;
        call_info call;
        sample_batch samples;
    };
} reply;

/* The bytes that a message of this kind takes on the socket. */
size_t protocol_request_size(request_kind kind);
size_t protocol_reply_size(request_kind kind);

/* Makes a reply safe to read, whatever a damaged worker put in it: ends its texts and bounds its
 * counts. */
void protocol_sanitize(reply *answer, request_kind kind);
