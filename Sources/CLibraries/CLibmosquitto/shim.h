#include <mosquitto.h>
#include <netinet/tcp.h>
