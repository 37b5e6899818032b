/* Finds the files that a network's text names. A path may have spaces and commas in it, so this
 * goes by what is on the disk.
 *
 *     home.txt           a.up,a.down           a   (for that pair)           home.txt delay 20ms
 */
#ifndef NET_FORMATS_SPEC_FILES_H
#define NET_FORMATS_SPEC_FILES_H

#include <stdbool.h>

enum { SPEC_PATH_BYTES = 2048 };

typedef struct {
    char first[SPEC_PATH_BYTES];  /* the only one, or the up of a pair */
    char second[SPEC_PATH_BYTES]; /* empty, or the down of a pair */
    const char *words;            /* the rest of the text */
} SpecFiles;

/* Paths start from the folder of the file `beside`, which is "" for the current one.
 * Returns false if the text names none. */
bool spec_files_find(SpecFiles *files, const char *text, const char *beside);

#endif
