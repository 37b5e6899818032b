/* The secret that students' seeds come from. If the course file gives none, this copy of the course
 * makes its own and keeps it in a hidden file. */
#ifndef GRADER_CLASS_POLICY_SECRET_H
#define GRADER_CLASS_POLICY_SECRET_H

#include "grader/class/policy/policy.h"
#include "grader/course/home.h"

/* Gives a policy without a secret the one that this copy keeps, if it has made one. */
bool secret_load(const Home *home, Policy *policy, Problem *problem);

/* The same, but makes one if there is none yet. Several processes may do so at once. */
bool secret_load_or_create(const Home *home, Policy *policy, Problem *problem);

/* 32 random hexadecimal digits. */
Name secret_generate(void);

/* Says whether two policies have the same secret, and nothing else about it. */
Name secret_id(const Policy *policy);

#endif
