#define _GNU_SOURCE
#include "CLinux.h"

#include <link.h>
#include <linux/uinput.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

int touchd_peer_user(int socket, unsigned *user) {
    struct ucred credentials = {0};
    socklen_t size = sizeof credentials;
    int result = getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &credentials, &size);
    *user = credentials.uid;
    return result;
}

int touchd_window_size(int terminal, struct winsize *size) { return ioctl(terminal, TIOCGWINSZ, size); }

int touchd_set_uinput_phys(int uinput, const char *phys) { return ioctl(uinput, UI_SET_PHYS, phys); }

void touchd_trim_heap(void) { malloc_trim(0); }

// A segment that was never writable holds nothing that its file does not, so its pages come back when they are used.
static int drop_read_only_pages(struct dl_phdr_info *object, size_t size, void *unused) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    for (int index = 0; index < object->dlpi_phnum; index++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[index];
        size_t start = (object->dlpi_addr + segment->p_vaddr + page - 1) / page * page;
        size_t end = (object->dlpi_addr + segment->p_vaddr + segment->p_filesz) / page * page;
        if (segment->p_type == PT_LOAD && !(segment->p_flags & PF_W) && start < end) {
            madvise((void *)start, end - start, MADV_DONTNEED);
        }
    }
    return 0;
}

void touchd_trim_code(void) { dl_iterate_phdr(drop_read_only_pages, NULL); }
