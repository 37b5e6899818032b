/* Real time, for the programs that people play. */
#ifndef NET_UDP_CLOCK_H
#define NET_UDP_CLOCK_H

#include "base/micros.h"

/* It starts anywhere, and never goes back. */
Micros clock_now_us(void);

#endif
