/* What is in one folder. Both lists are sorted by their bytes, and the caller unrefs them. */
#ifndef GRADER_OS_FOLDER_LIST_H
#define GRADER_OS_FOLDER_LIST_H

#include <glib.h>

/* The name of every entry. Returns NULL, with errno set, if the folder cannot be read. */
GPtrArray *folder_names(const char *folder);

/* The paths of the files whose names end in `suffix`. Hidden ones are left out, and a folder that
 * is not there has none. */
GPtrArray *folder_list(const char *folder, const char *suffix);

#endif
