/* The worker process: loads one plugin, and times its calls for the parent. */
#pragma once

/* Serves requests until the parent closes the socket. Pass this to keeper_take_over. */
int worker_main(void);
