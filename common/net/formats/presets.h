/* Networks that have a name, and links that are given in words alone.
 * docs/networks.md gives each preset's figures and their source. */
#ifndef NET_FORMATS_PRESETS_H
#define NET_FORMATS_PRESETS_H

#include "net/formats/netem.h"

typedef struct {
    const char *name;
    const char *words; /* for each direction; besides these, every preset keeps packets in order */
} Preset;

/* They end with a row of zeros. */
extern const Preset presets[];

/* The preset that is the first word of `text`, or NULL. */
const Preset *preset_find(const char *text);

/* Reads netem's words, or a preset and any words that change it. It opens no file. */
bool preset_or_netem(const char *text, Netem *netem, Problem *problem);

typedef struct {
    char text[PROBLEM_TEXT_BYTES];
} LinkSummary;

/* The same text for people: "fibre (mean round trip 14 ms, loss 0% each way)". netem's words stand
 * for themselves. */
LinkSummary link_summary(const char *text);

#endif
