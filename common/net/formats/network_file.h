/* The lines of a network file. docs/networks.md gives the format.
 *
 *     netlab network 1
 *     all: fibre
 *     player 2 up from 10s until 20s: delay 80ms loss 5%
 *     all from 25s for 2s: blackout
 */
#ifndef NET_FORMATS_NETWORK_FILE_H
#define NET_FORMATS_NETWORK_FILE_H

#include "net/formats/tokenizer.h"
#include "net/simulated/layout.h"
#include "text/text_file.h"

enum { NETWORK_FILE_FORMAT = 1 };

/* Whether the file is meant to be one, even if it lacks its first line. It is left at its start. */
bool network_file_recognises(TextFile *file);

/* Moves past the first line. */
bool network_file_begin(TextFile *file, Problem *problem);

typedef struct {
    Scope scope;
    Impairment impairment; /* of the kind IMPAIRMENT_NONE, if the line gives a network */
    char network[WORDS_MAX_BYTES + 1]; /* empty for a comment */
} NetworkLine;

bool network_line_read(const char *text, NetworkLine *line, Problem *problem);

#endif
