/* The settings that a sweep can vary, and the lists of values that it is given. */
#ifndef GRADER_CLI_SWEEP_SETTINGS_H
#define GRADER_CLI_SWEEP_SETTINGS_H

#include "grader/cli/options.h"
#include "grader/output/sweep_table.h"
#include "net/simulated/layout.h"

typedef struct SweepSetting SweepSetting;

/* Reads "delay=0,25,50" or "delay=0:200:25" into the table. Numbers are put in order. Returns NULL
 * on failure. */
const SweepSetting *sweep_setting_read(const char *text, const Options *options, SweepTable *table,
                                       Problem *problem);

typedef struct {
    Options options;
    char words[2 * SWEEP_VALUE_BYTES]; /* which they may point to */
} SweepFlags;

bool sweep_changes_links(const SweepSetting *setting);

/* A value changes either the flags, or the links that come of them. Do both, in this order. */
bool sweep_set_flags(const SweepSetting *setting, const SweepValue *value, SweepFlags *flags,
                     Problem *problem);
void sweep_set_links(const SweepSetting *setting, const SweepValue *value, Layout *layout);

#endif
