/// How many times this process has asked the heap for memory.
long allocation_count(void);
