/* Whose code plays which node, and what a host needs to know to run it. */
#ifndef GRADER_HOST_CAST_H
#define GRADER_HOST_CAST_H

#include "grader/compile/library.h"
#include "grader/host/console.h"
#include "sim/host.h"

/* The duration of a match in real time. Only its steps have a limit on CPU time. */
#define CAST_ENDLESS INT64_MAX

typedef struct {
    const Home *home;
    const Library *own;
    const Library *rival; /* plays the odd nodes; NULL if `own` plays them all */
    ConsoleLog *log;
    Micros duration_us;
} Cast;

static inline const Library *cast_library(const Cast *cast, NodeId node) {
    return cast->rival != NULL && node % 2 == 1 ? cast->rival : cast->own;
}

#endif
