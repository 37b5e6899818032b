/* Says whether a hand-in is the one that was graded before. It is a BLAKE2b hash, so that a student
 * cannot make new files pass for old ones. */
#ifndef GRADER_CLASS_FINGERPRINT_H
#define GRADER_CLASS_FINGERPRINT_H

#include "grader/class/names.h"
#include "grader/course/home.h"
#include "grader/course/labs.h"

/* Of every file in `folder`, and of the references that it borrows. */
Name fingerprint_of_hand_in(const Home *home, const char *folder, ModuleSet borrowed);

#endif
