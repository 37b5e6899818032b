/* Text in an XML or HTML file. */
#ifndef GRADER_OUTPUT_MARKUP_H
#define GRADER_OUTPUT_MARKUP_H

#include <stdio.h>

/* Writes text so that it stays text, between tags or in a quoted attribute. It must have been
 * through text_make_safe. */
void markup_write_text(FILE *file, const char *text);

#endif
