// What Swift's Glibc module leaves out: Linux-only headers, and calls that are variadic or need _GNU_SOURCE.
#include <sys/epoll.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/signalfd.h>
#include <sys/timerfd.h>

int touchd_peer_user(int socket, unsigned *user);
int touchd_window_size(int terminal, struct winsize *size);
int touchd_set_uinput_phys(int uinput, const char *phys);
void touchd_trim_heap(void);
void touchd_trim_code(void);
