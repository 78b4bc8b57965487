// Debian 13's Swift runtime calls these functions of glibc 2.38. With them, the binary also runs on Debian 12.
#include <stddef.h>
#include <string.h>

// The C23 parsers differ from the older ones only in accepting "0b", which the runtime never passes.
#define FORWARD(name) __asm__(".globl __isoc23_" #name "\n.hidden __isoc23_" #name "\n__isoc23_" #name ": b " #name)
FORWARD(strtol);
FORWARD(strtoll);
FORWARD(sscanf);

__attribute__((visibility("hidden"))) size_t strlcpy(char *destination, const char *source, size_t capacity) {
    size_t length = strlen(source);
    if (capacity > 0) {
        size_t copied = length < capacity ? length : capacity - 1;
        memcpy(destination, source, copied);
        destination[copied] = '\0';
    }
    return length;
}
