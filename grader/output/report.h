/* Results as text, for people. */
#ifndef GRADER_OUTPUT_REPORT_H
#define GRADER_OUTPUT_REPORT_H

#include "grader/grading/plan.h"
#include "grader/grading/result.h"

void report_lab(const GradePlan *plan, const LabResult *result);

/* One check's line, and all that there is to say about a failure. */
void report_check(const CheckResult *result);

/* The same, with only what was seen and its likely cause. */
void report_verdict(const CheckResult *result);

/* What is known of why a check failed. */
void report_causes(const CheckResult *failure, int indent);

void report_tests(const TestResults *tests, uint8_t lab);
void report_totals(const LabResult *labs, size_t count);

/* A figure with its usual number of places, or "-" if it is not known. */
Decimal report_figure(Figure figure, int places);

/* Who is missing, every measure that is known, with its meaning, and then a row for each player. */
void report_measures(const Measures *measures);

#endif
