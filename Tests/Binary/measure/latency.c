// The parts of latency.py that Python is too slow for.
//   latency relay NODE                 the bare loop: a line for each read of a device
//   latency copy NODE                  the bare loop of a twin: copies a device's events to standard output, which is uinput
//   latency time DEVICE READER MARK    sends each frame of standard input, and prints the microseconds until MARK is read
#define _GNU_SOURCE
#include <fcntl.h>
#include <linux/input.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { most_events = 4096, period = 8333 };
static struct input_event events[most_events];

static long long microseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000LL + time.tv_nsec / 1000;
}

static int relay(const char *node) {
    int device = open(node, O_RDONLY);
    while (read(device, events, 256 * sizeof *events) > 0 && write(STDOUT_FILENO, "frame\n", 6) == 6) {}
    return 1;
}

static int copy(const char *node) {
    int device = open(node, O_RDONLY);
    ssize_t size;
    while ((size = read(device, events, 256 * sizeof *events)) > 0 && write(STDOUT_FILENO, events, size) == size) {}
    return 1;
}

// Reads until the next frame is due. Returns -1 if the mark has not come by then.
static long long await_mark(int reader, const char *mark, long long start) {
    static char text[1 << 16];
    long long latency = -1, left;
    struct pollfd request = {.fd = reader, .events = POLLIN};
    while ((left = start + period - microseconds()) > 0) {
        if (ppoll(&request, 1, &(struct timespec){.tv_nsec = left * 1000}, NULL) != 1) continue;
        ssize_t count = read(reader, text, sizeof text);
        long long now = microseconds();
        if (count <= 0) exit(1);
        if (memmem(text, count, mark, strlen(mark))) latency = now - start;
    }
    return latency;
}

static int time_frames(int device, int reader, const char *mark) {
    size_t count = fread(events, sizeof *events, most_events, stdin), first = 0;
    for (size_t last = 0; last < count; last++) {
        if (events[last].type != EV_SYN) continue;
        long long start = microseconds();
        if (write(device, events + first, (last + 1 - first) * sizeof *events) < 0) return 1;
        printf("%lld\n", await_mark(reader, mark, start));
        first = last + 1;
    }
    return 0;
}

int main(int count, char **words) {
    if (count == 3 && !strcmp(words[1], "relay")) return relay(words[2]);
    if (count == 3 && !strcmp(words[1], "copy")) return copy(words[2]);
    return count == 5 ? time_frames(atoi(words[2]), atoi(words[3]), words[4]) : 2;
}
