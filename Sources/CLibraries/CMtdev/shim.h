#include <mtdev-plumbing.h>
#include <mtdev.h>
