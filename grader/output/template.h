/* Makes one HTML file from a template in grader/assets. In a template, a line "@NAME" stands for
 * that asset, and "@data" for the page's JSON. */
#ifndef GRADER_OUTPUT_TEMPLATE_H
#define GRADER_OUTPUT_TEMPLATE_H

#include "grader/course/home.h"

#include <jansson.h>

typedef void (*DataWriter)(const void *context, FILE *file);

bool template_fill(const Home *home, const char *name, DataWriter write_data, const void *context,
                   FILE *file, Problem *problem);

/* A DataWriter for a json_t. Nothing in it can end the script element that it is in. */
void template_write_json(const void *json, FILE *file);

#endif
