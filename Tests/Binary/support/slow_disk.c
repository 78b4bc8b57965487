// For LD_PRELOAD: a disk on which fsync never returns.
#include <unistd.h>

int fsync(int descriptor) {
    (void)descriptor;
    for (;;) pause();
}
