/* The grader includes this before each lab file. It sends malloc and realloc to zeroed_memory.c, so
 * that memory which is read before it is written holds zeros with every compiler and C library. */
#ifndef RUNTIME_PRELUDE_H
#define RUNTIME_PRELUDE_H

#define NETLAB_QUOTED(words) #words
#define NETLAB_SYMBOL(prefix, name) __asm__(NETLAB_QUOTED(prefix) name)

/* No header is included, since the lab file may still want to set a feature macro. */
void *malloc(__SIZE_TYPE__ size) NETLAB_SYMBOL(__USER_LABEL_PREFIX__, "zeroed_malloc");
void *realloc(void *block, __SIZE_TYPE__ size)
    NETLAB_SYMBOL(__USER_LABEL_PREFIX__, "zeroed_realloc");

#endif
