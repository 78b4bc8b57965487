#include <libevdev/libevdev-uinput.h>
#include <libevdev/libevdev.h>
#include <stdint.h>

// On 32-bit systems with a 64-bit time_t, only these macros reach an event's time.
static inline int64_t touchd_event_nanoseconds(struct input_event event) {
    return (int64_t)((uint64_t)event.input_event_sec * 1000000000 + (uint64_t)event.input_event_usec * 1000);
}

static inline struct input_event touchd_make_event(int64_t nanoseconds, uint16_t type, uint16_t code, int32_t value) {
    struct input_event event = {.type = type, .code = code, .value = value};
    event.input_event_sec = nanoseconds / 1000000000;
    event.input_event_usec = nanoseconds % 1000000000 / 1000;
    return event;
}
