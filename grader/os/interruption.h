/* What Ctrl-C does, and a polite kill or a closed terminal too. */
#ifndef GRADER_OS_INTERRUPTION_H
#define GRADER_OS_INTERRUPTION_H

/* From now on it removes the unfinished files. The program still ends by the signal, so that a
 * shell's loop stops too. */
void interruption_prepare(void);

/* Notes that a file is unfinished, and that it no longer is. Past a few at once, it is not noted.
 */
void interruption_add_file(const char *path);
void interruption_drop_file(const char *path);

/* Lets the program run to its end, for a brief job that must not be left half done. */
void interruption_put_off(void);

#endif
