/* The worker of `replay --wrap`, which takes its requests from protocol/recording.h. */
#pragma once

/* Call this early in main. In such a worker it never returns. */
void playback_take_over(int argc, char **argv);
