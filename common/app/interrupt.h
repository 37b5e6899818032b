/* Lets Ctrl-C, or a polite kill, end a loop that has no window, so that it can say goodbye. */
#ifndef APP_INTERRUPT_H
#define APP_INTERRUPT_H

#include <stdbool.h>

/* A second Ctrl-C ends the program at once. */
void interrupt_catch(void);

bool interrupt_has_come(void);

#endif
