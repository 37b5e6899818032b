/* How far a projectile on the screen is from where it is at the moment that its player takes for
 * now. That is the server's present, or the moment of their own tank once that is predicted. */
#ifndef SIM_MEASURE_SHELLS_H
#define SIM_MEASURE_SHELLS_H

#include "sim/measure/tally.h"
#include "sim/truth.h"

typedef struct {
    GameTime when;
    Vec position;
    PlayerId owner;
    uint8_t shot;
} DrawnShell;

/* What is drawn waits here until the truth has got that far. Any more are not measured. */
enum { SHELLS_WAITING = 1024 };

typedef struct {
    DrawnShell ring[SHELLS_WAITING];
    uint32_t first, end;
} ShellQueue;

typedef struct {
    ShellQueue queues[MAX_PLAYERS];       /* by node */
    Histogram shell_error, grenade_error; /* in units */
} ShellsMeter;

void shells_observe(ShellsMeter *meter, const Truth *truth, const Frame *frame);

#endif
