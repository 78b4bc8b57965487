// What Swift's Glibc module leaves out: Linux-only headers, and calls that are variadic or need _GNU_SOURCE.
// This is all a header, since the debug information of a compiled C file can stop valgrind 3.19.
#include <link.h>
#include <malloc.h>
#include <sys/epoll.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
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

static inline void touchd_trim_heap(void) { malloc_trim(0); }

// dl_iterate_phdr, and the start of its struct dl_phdr_info.
struct touchd_object {
    ElfW(Addr) base;
    const char *name;
    const ElfW(Phdr) *segments;
    ElfW(Half) count;
};
int touchd_each_object(int (*)(struct touchd_object *, size_t, void *), void *) __asm__("dl_iterate_phdr");

// A segment that was never writable holds nothing that its file does not, so its pages come back when they are used.
static inline int touchd_drop_read_only_pages(struct touchd_object *object, size_t size, void *unused) {
    size_t page = (size_t)getpagesize();
    for (int index = 0; index < object->count; index++) {
        const ElfW(Phdr) *segment = &object->segments[index];
        size_t start = (object->base + segment->p_vaddr + page - 1) / page * page;
        size_t end = (object->base + segment->p_vaddr + segment->p_filesz) / page * page;
        if (segment->p_type == PT_LOAD && !(segment->p_flags & PF_W) && start < end) {
            madvise((void *)start, end - start, MADV_DONTNEED);
        }
    }
    return 0;
}

static inline void touchd_trim_code(void) { touchd_each_object(touchd_drop_read_only_pages, NULL); }
