/* The electives' part of sim/exchange.h, with the same promises. */
#ifndef SIM_EXCHANGE_ANNEX_H
#define SIM_EXCHANGE_ANNEX_H

#include "netcode/annex.h"
#include "wire/codec.h"

void exchange_errand(Codec codec, Errand *errand);

/* All but the horde's moment. */
void exchange_annex(Codec codec, Annex *annex);

#endif
