// What Swift's Glibc module leaves out: Linux-only headers, and calls that are variadic or need _GNU_SOURCE.
#include <malloc.h>
#include <sys/epoll.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/timerfd.h>

static inline int touchd_peer_user(int socket, unsigned *user) {
    struct { int pid; unsigned uid, gid; } credentials = {0, 0, 0};
    socklen_t size = sizeof credentials;
    int result = getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &credentials, &size);
    *user = credentials.uid;
    return result;
}

static inline int touchd_window_size(int terminal, struct winsize *size) { return ioctl(terminal, TIOCGWINSZ, size); }

static inline int touchd_trim_memory(void) { return malloc_trim(0); }

// The numbers of these requests differ between architectures, and so come from C.
static inline int touchd_set_uinput_phys(int uinput, const char *phys) {
    return ioctl(uinput, _IOW('U', 108, char *), phys);
}
