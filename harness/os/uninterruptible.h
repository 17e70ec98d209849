/* Taking a few steps that must not be left half done, even if this process is killed. */
#ifndef OS_UNINTERRUPTIBLE_H
#define OS_UNINTERRUPTIBLE_H

/* Runs `steps` in a child outside our process group, which shares our memory and outlives us by an
 * instant if need be. The steps may only make system calls, and return 0 or an errno; so does this.
 * Where no child can be started, they run here. */
int uninterruptible_run(int (*steps)(void *), void *context);

#endif
