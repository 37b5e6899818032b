/* As malloc and realloc, but every new byte is zero. Free a block with free. */
#ifndef RUNTIME_ZEROED_MEMORY_H
#define RUNTIME_ZEROED_MEMORY_H

#include <stddef.h>

void *zeroed_malloc(size_t size);
void *zeroed_realloc(void *block, size_t size);

#endif
