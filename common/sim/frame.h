/* One step of a whole match: what each peer was given, and what it answered. The truth, the
 * measures and the checks see nothing but frames, live or from a recording. */
#ifndef SIM_FRAME_H
#define SIM_FRAME_H

#include "net/simulated/network.h"
#include "netcode/stages/12-rollback/rollback_section.h"
#include "sim/runner.h"

_Static_assert((int)SERVER_NODE == (int)MAX_PLAYERS,
               "there is a node for each player, and the server");
enum { NO_NODE = MAX_NODES, NETWORK_NAME_BYTES = 201 };

/* What stays the same through a run. */
typedef struct {
    MatchConfig match;
    uint64_t seed;
    NodeSet nodes;
    NodeSet scripted_peers; /* the nodes that the referee plays itself */
    bool hosted;
    Micros step_us;
    char network[NETWORK_NAME_BYTES];
    char slow_link[NETWORK_NAME_BYTES]; /* the last player's own network, or empty */
} RunInfo;

typedef struct {
    PeerInput input;
    PeerOutput output;
    SendResult send_results[MAILBOX_PACKETS]; /* of the packets in the outbox */
    /* The keys when the trigger was last down, and the screen that they were pressed by. */
    Command tap;
    View aimed_by;
} NodeFrame;

/* A node that did not step keeps what it had. */
typedef struct {
    Micros now_us;
    NodeSet started; /* began anew in this step */
    NodeSet running;
    NodeSet stepped; /* running, and not paused */
    NodeFrame nodes[MAX_NODES];
} Frame;

static inline bool nodes_have(NodeSet set, NodeId node) {
    return node < MAX_NODES && (set & NODE(node)) != 0;
}

/* The lowest node of the set that is at least `from`, or NO_NODE. */
static inline NodeId nodes_from(NodeSet set, int from) {
    return (set >> from) == 0 ? NO_NODE : (NodeId)(from + __builtin_ctz(set >> from));
}

#define FOR_EACH_NODE(node, set)                                                                   \
    for (NodeId node = nodes_from(set, 0); (node) < MAX_NODES; (node) = nodes_from(set, (node) + 1))

/* The server's node, or NO_NODE at a stage that has none. */
NodeId run_server(const RunInfo *info);

/* The nodes that have a player, and so a screen. */
NodeSet run_players(const RunInfo *info);

Address run_address(const RunInfo *info, NodeId node);

/* As in PeerConfig. */
uint8_t run_role(const RunInfo *info, NodeId node);

/* The node at an address, or NO_NODE. */
NodeId run_node_at(const RunInfo *info, Address address);

typedef struct {
    char text[16];
} NodeName;

/* "player 2", "client 2", "the host" or "the server". */
NodeName run_node_name(const RunInfo *info, NodeId node);

/* Gives each node the sections of the stage. Returns false if memory runs out. The frame must be
 * closed either way. */
bool frame_open(Frame *frame, const RunInfo *info);
void frame_close(Frame *frame);

/* Updates `tap` and `aimed_by`. Call it when `node` has its new input, and still its old output. */
void frame_note_aim(NodeFrame *node);

/* What a peer did wrong to fill this outbox, or NULL. */
const char *outbox_flaw(const Outbox *outbox);

/* The cosmetic events of a step, or NULL at a stage whose peers do not choose their own. */
static inline const CosmeticEvents *run_cosmetic_events(const RunInfo *info,
                                                        const PeerOutput *output) {
    return stage_get(info->match.stage)->audit == AUDIT_ROLLBACK ? rollback_output(output) : NULL;
}

#endif
