/* Draws a sweep as SVG: a panel for each measure, and in it a line for each stage. */
#ifndef GRADER_OUTPUT_SWEEP_PLOT_H
#define GRADER_OUTPUT_SWEEP_PLOT_H

#include "grader/output/sweep_table.h"

void sweep_write_svg(const SweepTable *table, FILE *file);

#endif
