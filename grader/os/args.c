#include "grader/os/args.h"

#include <glib.h>

void args_add(Args *args, const char *argument) {
    if (args->count == MAX_ARGS) {
        args->overflowed = true;
        return;
    }
    args->words[args->count++] = text_keep(argument);
}

void args_add_words(Args *args, const char *words) {
    g_auto(GStrv) parts = g_strsplit(words, " ", 0);
    for (char **part = parts; *part != NULL; part++) {
        if (**part != '\0') {
            args_add(args, *part);
        }
    }
}
