void touchd_threading_fatal(const char *format, ...) __asm__("_ZN5swift9threading5fatalEPKcz");
