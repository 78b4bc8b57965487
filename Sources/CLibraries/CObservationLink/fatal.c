// Swift 6.0's Observation library calls swift::threading::fatal, which its runtime does not export, so no program that
// uses it would link. This definition is weak, and gives way to the runtime's own.
#include "fatal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((weak)) void touchd_threading_fatal(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    abort();
}
