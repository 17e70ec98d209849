#include "os/spool.h"

#include "os/cores.h"
#include "os/files.h"

#include <pthread.h>
#include <stdint.h>

enum { SLOTS = 8 };

struct spool {
    int fd;
    const char *name;
    bool threaded; /* if not, the caller writes */
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    buffer slots[SLOTS]; /* text n is in slot n % SLOTS */
    uint64_t queued;
    uint64_t written;
    bool closing;
    bool failed;
    errmsg failure;
};

static void *write_all(void *context) {
    spool *self = context;
    pthread_mutex_lock(&self->lock);
    while (!self->failed && (self->written < self->queued || !self->closing)) {
        if (self->written == self->queued) {
            pthread_cond_wait(&self->changed, &self->lock);
            continue;
        }
        const buffer *text = &self->slots[self->written % SLOTS];
        pthread_mutex_unlock(&self->lock);
        const bool ok = files_write(self->fd, self->name, text->data, text->length, &self->failure);
        pthread_mutex_lock(&self->lock);
        self->failed = !ok;
        self->written++;
        pthread_cond_signal(&self->changed);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

spool *spool_open(int fd, const char *name) {
    spool *self = mem_alloc(1, sizeof *self);
    self->fd = fd;
    self->name = name;
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->changed, NULL);
    core_list cores = cores_allowed();
    self->threaded = cores.count > 1 && pthread_create(&self->thread, NULL, write_all, self) == 0;
    if (self->threaded) { /* Linux would often wake it on our core, where nothing overlaps */
        CPU_CLR(cores.home, &cores.allowed);
        pthread_setaffinity_np(self->thread, sizeof cores.allowed, &cores.allowed);
    }
    return self;
}

bool spool_write(spool *self, buffer *text, errmsg *error) {
    bool ok = self->threaded || files_write(self->fd, self->name, text->data, text->length, error);
    if (self->threaded) {
        pthread_mutex_lock(&self->lock);
        while (!self->failed && self->queued - self->written == SLOTS) {
            pthread_cond_wait(&self->changed, &self->lock);
        }
        ok = !self->failed || FAIL(error, "%s", self->failure.text);
        if (ok) {
            buffer *slot = &self->slots[self->queued++ % SLOTS];
            const buffer used = *slot;
            *slot = *text;
            *text = used;
            pthread_cond_signal(&self->changed);
        }
        pthread_mutex_unlock(&self->lock);
    }
    buffer_cut(text, 0);
    return ok;
}

bool spool_close(spool *self, errmsg *error) {
    if (self->threaded) {
        pthread_mutex_lock(&self->lock);
        self->closing = true;
        pthread_cond_signal(&self->changed);
        pthread_mutex_unlock(&self->lock);
        pthread_join(self->thread, NULL);
    }
    const bool ok = !self->failed || FAIL(error, "%s", self->failure.text);
    for (size_t i = 0; i < SLOTS; i++) {
        buffer_free(&self->slots[i]);
    }
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->lock);
    free(self);
    return ok;
}
