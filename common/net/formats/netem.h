/* Reads a link in the words of Linux's tc-netem, and a few of our own. docs/networks.md lists them.
 */
#ifndef NET_FORMATS_NETEM_H
#define NET_FORMATS_NETEM_H

#include "base/problem.h"
#include "net/simulated/link_spec.h"

/* Start it at zero, or with the link that the words are to change. */
typedef struct {
    LinkSpec link;
    Micros interval_us;  /* between the probes of a ping log; 0 unless the words say */
    const char *warning; /* about words that may not mean what was intended, or NULL */
} Netem;

/* Whether `text` starts with one of those words, be it one that we support or not. */
bool netem_is_word(const char *text);

/* The same, or whether it is a whole tc command. */
bool netem_recognises(const char *text);

bool netem_parse(const char *text, Netem *netem, Problem *problem);

#endif
