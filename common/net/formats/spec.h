/* What --network takes: a preset, netem's words, a ping log, Mahimahi traces or a network file. */
#ifndef NET_FORMATS_SPEC_H
#define NET_FORMATS_SPEC_H

#include "net/formats/presets.h"
#include "net/formats/trace.h"
#include "net/simulated/layout.h"

#include <sys/types.h>

/* A day of ping at five probes a second is about 45 MB. */
enum { SPEC_MAX_FILE_MB = 128, SPEC_MAX_TRACES = 64, SPEC_MAX_IMPAIRMENTS = 50 };

typedef enum { SPEC_PRESET, SPEC_NETEM, SPEC_PING_LOG, SPEC_MAHIMAHI, SPEC_NETWORK_FILE } SpecKind;

/* The recordings, and one network file each for spec_open and spec_add. */
enum { SPEC_MAX_FILES = SPEC_MAX_TRACES + 2 };

/* Identifies a file, whatever name or link leads to it. */
typedef struct {
    dev_t device;
    ino_t inode;
} FileId;

typedef struct {
    Layout layout;
    const char *text; /* as it was given */
    SpecKind kind;
    const char *warning; /* or NULL */

    /* What spec_add was last given. */
    const char *added_text;
    NodeSet added_players;
    SpecKind added_kind;

    /* In the order in which they were named; of a pair, the up comes first. */
    Trace *traces[SPEC_MAX_TRACES];
    size_t trace_count;

    FileId files[SPEC_MAX_FILES]; /* all that were read */
    size_t file_count;

    Hash hash; /* of what its files and the words after them mean */
} Spec;

/* `text` must outlive the spec. Returns NULL on failure. */
Spec *spec_open(const char *text, Problem *problem);

/* The same, for a text that is written in the file at `path`, from whose folder its paths start. */
Spec *spec_open_beside(const char *text, const char *path, Problem *problem);

void spec_close(Spec *spec);

/* Lays another network over the links to and from some players. */
bool spec_add(Spec *spec, const char *text, NodeSet players, Problem *problem);

/* Whether this is one of the files that the network came from. */
bool spec_was_read_from(const Spec *spec, const char *path);

/* Fails if a ping log has no replies, since nothing would ever arrive. */
bool spec_is_playable(const Spec *spec, Problem *problem);

/* "ping log", and so on. */
const char *spec_kind_name(SpecKind kind);

/* The name that a recording keeps. A file goes by its contents, as in "ping log 1f0c55e2", so that
 * the trace hash does not depend on where it is or how it was saved. */
void spec_name(const Spec *spec, char *name, size_t size);

/* The same for what spec_add was given. It is empty if nothing was added. */
void spec_added_name(const Spec *spec, char *name, size_t size);

/* For people, as link_summary. */
LinkSummary spec_summary(const Spec *spec);

#endif
