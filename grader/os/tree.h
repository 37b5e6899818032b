/* A folder, and all that is under it. A link is never followed. */
#ifndef GRADER_OS_TREE_H
#define GRADER_OS_TREE_H

#include "grader/os/files.h"

#include <sys/stat.h>

/* Returns false to end the walk. `relative` is the path below the folder that it began in. */
typedef bool (*TreeVisitor)(void *context, const char *relative, const struct stat *status,
                            Problem *problem);

enum { TREE_MAX_DEPTH = 32 };

/* Visits all but the folders, in the order of their bytes. What cannot be looked into, because it
 * is forbidden or too deep, is visited too, with a NULL status. */
bool tree_walk(const char *folder, TreeVisitor visit, void *context, Problem *problem);

/* Copies the ordinary files. */
bool tree_copy(const char *from, const char *to, Problem *problem);

/* Removes a file, or a folder with all that is in it, as far as it can. */
void tree_remove(const char *path);

/* The same, but the folder itself stays. */
void tree_clear(const char *folder);

/* Whether this is a folder with nothing at all in it. */
bool tree_is_bare(const char *folder);

/* Whether there is nothing at this path, or a folder with only hidden files in it. */
bool tree_is_empty(const char *path);

/* Whether a path, which need not exist yet, is this folder or is under it. */
bool tree_holds(const char *folder, const char *path);

#endif
