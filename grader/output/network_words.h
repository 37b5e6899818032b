/* Says in words what a network's text was taken to mean. */
#ifndef GRADER_OUTPUT_NETWORK_WORDS_H
#define GRADER_OUTPUT_NETWORK_WORDS_H

#include "net/formats/spec.h"

/* Prints each rule and impairment: which links and when, and a line for each setting. */
void network_print_rules(const Spec *spec);

#endif
