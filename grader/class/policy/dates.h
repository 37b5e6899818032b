/* Deadlines, and the times of hand-ins. */
#ifndef GRADER_CLASS_POLICY_DATES_H
#define GRADER_CLASS_POLICY_DATES_H

#include "base/problem.h"

#include <time.h>

/* Makes a zone such as Europe/London that of this whole process. An empty one is UTC. */
bool dates_use_zone(const char *zone, Problem *problem);

/* Reads "2027-02-12 17:00", with any seconds and offset, or Moodle's "Friday, 12 February 2027,
 * 5:00 PM". One with no offset is in the zone in use, and is refused if the clocks skip or repeat
 * it. */
bool date_read(const char *text, time_t *when, Problem *problem);

typedef struct {
    char text[48];
} DateText;

/* "2027-02-12 17:00 GMT" */
DateText date_text(time_t when);

/* "2027-02-12 17:00:00 +0000", which date_read reads back in any zone. */
DateText date_exact_text(time_t when);

#endif
