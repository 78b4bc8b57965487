// Preloaded into the daemon. Once the file $TOUCHD_SLEPT exists, the clocks read as they do after a minute of suspend.
#define _GNU_SOURCE
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

int clock_gettime(clockid_t clock, struct timespec *time) {
    int result = syscall(SYS_clock_gettime, clock, time);
    int countsSleep = clock == CLOCK_BOOTTIME || clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE;
    if (countsSleep && access(getenv("TOUCHD_SLEPT"), F_OK) == 0) time->tv_sec += 60;
    return result;
}
