/* Reads a link in the words of Linux's tc-netem. docs/networks.md lists them. */
#ifndef NET_NETEM_H
#define NET_NETEM_H

#include "base/problem.h"
#include "net/link.h"

enum { NETEM_MAX_BYTES = 200 };

/* Whether `text` starts with one of netem's words, be it one that we support or not. */
bool netem_recognises(const char *text);

bool netem_parse(const char *text, LinkSpec *spec, Problem *problem);

#endif
