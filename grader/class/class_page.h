/* class.html: the page on which an instructor sees how a class did, and marks its written answers.
 */
#ifndef GRADER_CLASS_CLASS_PAGE_H
#define GRADER_CLASS_CLASS_PAGE_H

#include "grader/course/home.h"

#include <jansson.h>

bool class_page_write(const Home *home, const json_t *summary, const char *folder,
                      Problem *problem);

#endif
