#include "grader/os/args.h"

#include <string.h>

static void add_part(Args *args, const char *text, size_t length) {
    if (args->count == MAX_ARGS || args->used + length >= ARGS_BYTES) {
        args->overflowed = true;
        return;
    }
    memcpy(&args->pool[args->used], text, length);
    args->pool[args->used + length] = '\0';
    args->starts[args->count++] = args->used;
    args->used += length + 1;
}

void args_add(Args *args, const char *argument) {
    add_part(args, argument, strlen(argument));
}

void args_add_words(Args *args, const char *words) {
    for (words += strspn(words, " "); *words != '\0'; words += strspn(words, " ")) {
        const size_t length = strcspn(words, " ");
        add_part(args, words, length);
        words += length;
    }
}
