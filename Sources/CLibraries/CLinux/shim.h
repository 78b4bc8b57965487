// What Swift's Glibc module leaves out: Linux-only headers, and calls that are variadic or need _GNU_SOURCE.
// This is all a header, since the debug information of a compiled C file can stop valgrind 3.19.
#include <linux/capability.h>
#include <linux/kd.h>
#include <linux/vt.h>
#include <malloc.h>
#include <signal.h>
#include <string.h>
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

// Linux's virtual terminals. Each call fails on any other terminal.
static inline int touchd_console_in_front(int console) {
    struct vt_stat state;
    return ioctl(console, VT_GETSTATE, &state) == 0 ? state.v_active : -1;
}

static inline int touchd_free_console(int console) {
    int number;
    return ioctl(console, VT_OPENQRY, &number) == 0 ? number : -1;
}

static inline int touchd_console_shows_graphics(int console) {
    int mode;
    return ioctl(console, KDGETMODE, &mode) == 0 && mode != KD_TEXT;
}

static inline int touchd_show_console(int console, int number) { return ioctl(console, VT_ACTIVATE, number); }

static inline int touchd_console_number(int console) {
    unsigned device;
    return ioctl(console, TIOCGDEV, &device) == 0 && device >> 8 == 4 && (device & 255) < 64 ? (int)(device & 255) : -1;
}

// Starts a process that shows a console once the returned descriptor is closed, which happens however this process ends.
static inline int touchd_show_console_later(int console, int number) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return -1;
    pid_t child = fork();
    if (child != 0) {
        close(ends[0]);
        if (child < 0) close(ends[1]);
        return child < 0 ? -1 : ends[1];
    }
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    setsid();
    for (int other = 0; other < 1024; other++) if (other != console && other != ends[0]) close(other);
    char byte;
    while (read(ends[0], &byte, 1) > 0) {}
    _exit(touchd_show_console(console, number) != 0);
}

// UI_SET_PHYS. Its header would bring in a second struct input_event.
static inline int touchd_set_uinput_phys(int uinput, const char *phys) {
    return ioctl(uinput, _IOW('U', 108, char *), phys);
}

static inline int touchd_memory_file(const char *name) { return (int)syscall(SYS_memfd_create, name, 1 /* CLOEXEC */); }

static inline long touchd_send_descriptor(int socket, const char *text, int descriptor) {
    union { struct cmsghdr header; char bytes[CMSG_SPACE(sizeof descriptor)]; } control = {0};
    struct iovec part = {(void *)text, strlen(text)};
    struct msghdr message = {.msg_iov = &part, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = sizeof control};
    control.header = (struct cmsghdr){.cmsg_len = CMSG_LEN(sizeof descriptor), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(&control.header), &descriptor, sizeof descriptor);
    return sendmsg(socket, &message, MSG_NOSIGNAL);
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

static inline unsigned touchd_file_system_type(const char *path) {
    struct statfs status;
    return statfs(path, &status) == 0 ? (unsigned)status.f_type : 0;
}

static inline void touchd_share_one_heap(void) { mallopt(M_ARENA_MAX, 1); }

static inline void touchd_trim_heap(void) { malloc_trim(0); }

// wcwidth, which needs _XOPEN_SOURCE.
int touchd_character_width(int character) __asm__("wcwidth");
