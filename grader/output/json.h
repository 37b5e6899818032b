/* The parts of the JSON documents. docs/commands.md gives their keys.
 * As in Jansson, each returns a new reference, or NULL if memory runs out. */
#ifndef GRADER_OUTPUT_JSON_H
#define GRADER_OUTPUT_JSON_H

#include "grader/os/text.h"
#include "grader/output/outcome.h"
#include "sim/measure/measures.h"

#include <jansson.h>

enum { JSON_FORMAT = 1 };

/* A string, with whatever is not printable UTF-8 replaced. */
json_t *json_of_text(const char *text);

/* The other way: a string, number or truth as a person would write it, or an array of strings run
 * together. Anything else is empty. */
const char *json_as_text(const json_t *value);

/* One string of an array, or "". */
const char *json_line(const json_t *lines, size_t index);

/* Adds a line to an array, made safe to print. */
void notes_add(json_t *notes, const char *format, ...) PRINTF_LIKE(2);

/* A member of an object that is a string, or else "". */
const char *text_at(const json_t *object, const char *key);
json_int_t integer_at(const json_t *object, const char *key);

/* A number, or null if it is not known. */
json_t *json_of_figure(Figure figure);

/* A quotient to some decimal places, or null if the denominator is 0. */
json_t *json_of_ratio(int64_t numerator, int64_t denominator, int places);

json_t *json_of_hash(Hash hash);

/* An object with every measure. */
json_t *json_of_figures(const Figure figures[MEASURE_COUNT]);
json_t *json_of_measures(const Measures *measures);

/* An array with what each player saw. */
json_t *json_of_players(const Measures *measures);

/* Prints a document and releases it. Returns `outcome`, or OUTCOME_BROKE if `document` is NULL. */
Outcome json_print(json_t *document, Outcome outcome, Problem *problem);

#endif
