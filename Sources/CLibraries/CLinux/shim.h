// What Swift's Glibc module leaves out: Linux-only headers, and calls that are variadic or need _GNU_SOURCE.
// This is all a header, since the debug information of a compiled C file can stop valgrind 3.19.
#include <linux/capability.h>
#include <malloc.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <sys/vfs.h>
#include <unistd.h>

static inline int touchd_peer_user(int socket, unsigned *user) {
    struct { int pid; unsigned uid, gid; } credentials = {0, 0, 0};
    socklen_t size = sizeof credentials;
    int result = getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &credentials, &size);
    *user = credentials.uid;
    return result;
}

static inline int touchd_window_size(int terminal, struct winsize *size) { return ioctl(terminal, TIOCGWINSZ, size); }

// UI_SET_PHYS. Its header would bring in a second struct input_event.
static inline int touchd_set_uinput_phys(int uinput, const char *phys) {
    return ioctl(uinput, _IOW('U', 108, char *), phys);
}

// Takes CAP_LEASE out of the two sets that a child inherits. This process can go on using it.
static inline void touchd_withhold_lease_capability(void) {
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct sets[2];
    prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_LOWER, CAP_LEASE, 0, 0);
    if (syscall(SYS_capget, &header, sets) != 0) return;
    sets[0].inheritable &= ~CAP_TO_MASK(CAP_LEASE);
    syscall(SYS_capset, &header, sets);
}

static inline void touchd_share_one_heap(void) { mallopt(M_ARENA_MAX, 1); }

static inline void touchd_trim_heap(void) { malloc_trim(0); }

// wcwidth, which needs _XOPEN_SOURCE.
int touchd_character_width(int character) __asm__("wcwidth");
