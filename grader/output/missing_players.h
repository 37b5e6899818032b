/* Says which players dropped out of a match or never joined it, for people and in JSON. */
#ifndef GRADER_OUTPUT_MISSING_PLAYERS_H
#define GRADER_OUTPUT_MISSING_PLAYERS_H

#include "grader/os/text.h"
#include "sim/measure/presence.h"

#include <jansson.h>

/* Why such a match has no figures. It is a whole sentence. */
extern const char absences_explanation[];

/* As in "player 3 never joined; players 0, 1 dropped at 8.0 s". It is empty if nobody is missing.
 */
const char *absences_describe(const Absences *absences);

/* "dropped", "never joined", or for any other player an empty string. */
const char *absences_state(const Absences *absences, NodeId node);

/* The players' numbers, with `separator` between them. */
const char *absences_list(NodeSet players, const char *separator);

/* Adds the keys "never_joined" and "dropped" to an object, and returns that object. */
json_t *absences_add_to_json(json_t *object, const Absences *absences);

#endif
