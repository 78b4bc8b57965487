#include <libevdev/libevdev-uinput.h>
#include <libevdev/libevdev.h>

// On 32-bit systems with a 64-bit time_t, only these macros reach an event's time.
static inline long long touchd_event_seconds(const struct input_event *event) { return event->input_event_sec; }
static inline long long touchd_event_microseconds(const struct input_event *event) { return event->input_event_usec; }
