/* The part that one node plays in a scenario: who drives it, and what happens to it when. */
#ifndef SIM_NODE_CONFIG_H
#define SIM_NODE_CONFIG_H

#include "net/simulated/link_scope.h"
#include "netcode/peer/peer.h"
#include "sim/script.h"

typedef struct {
    Script script;                    /* in place of the scenario's */
    const PeerProgram *scripted_peer; /* the referee plays this node itself */
    Micros start_us;
    Micros leave_us;        /* it says goodbye, and keeps running */
    Micros stop_us;         /* it is switched off without a word */
    Micros restart_us;      /* it starts afresh, at the same address */
    Span pause;             /* it does not step, and its packets wait */
    Span quiet;             /* see Controls */
    Micros chat_every_us;   /* it says the time, in milliseconds */
    Micros rename_every_us; /* it takes a name with the time in it */
    bool stands_still;      /* whatever its bot or script says, it never drives */
    int32_t drift_ppm;      /* its clock gains this much, in place of a crystal's usual drift */
    Micros flip_us;
    uint8_t flip;
    uint32_t key; /* see PeerConfig; by default, each node has its own */
} NodeConfig;

bool node_config_is_running(const NodeConfig *node_config, Micros now_us);
bool node_config_is_paused(const NodeConfig *node_config, Micros now_us);

/* What the part calls for in the step that ends at `now_us`, apart from the keys. */
Controls node_config_controls(const NodeConfig *node_config, Micros now_us, Micros step_us);

#endif
