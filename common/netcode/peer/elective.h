/* Labs 9 to 11 each add something to both ends of stage 8. These are the places where they can.
 * Any function but `create` and `destroy` may be NULL. As in features.h, `create` returns the
 * state that the others take, or NULL if memory runs out. */
#ifndef NETCODE_PEER_ELECTIVE_H
#define NETCODE_PEER_ELECTIVE_H

#include "netcode/packed.h"
#include "netcode/peer/server_state.h"

struct ServerElective {
    void *(*create)(const PeerConfig *config);
    void (*destroy)(void *state);
    /* A player has just taken a seat. Returns false if memory runs out. */
    bool (*admit)(void *state, ServerState *server_state, PlayerId player);
    /* A player has just left theirs. It is also called if `admit` has failed. */
    void (*dismiss)(void *state, ServerState *server_state, PlayerId player);

    /* These are shown what the server has no use for. */
    void (*take_packet)(void *state, PlayerId player, const Packet *packet);
    void (*take_message)(void *state, ServerState *server_state, PlayerId player,
                         const Message *message);
    void (*take_report)(void *state, PlayerId player, Report report, Micros now_us);

    /* Follows each tick of the authority, and may change what came of it. `stage_output` is the
     * data of the output's section. */
    void (*finish_tick)(void *state, ServerState *server_state, Events *events, void *stage_output);
    /* Fills the body of a payload, in place of a snapshot. Its head has taken `head_bytes`. Returns
     * false if lab code wrote more than there was room for. */
    bool (*pack)(void *state, const World *world, PlayerId player, uint16_t sequence,
                 size_t head_bytes, Micros now_us, Packed *packed);
    /* Ends each step. */
    void (*advance)(void *state, ServerState *server_state, Micros now_us, PeerOutput *output,
                    Outbox *outbox);
    /* Takes the place of a step whose input has something in its section. */
    void (*answer_request)(void *state, const void *stage_input, void *stage_output);
};

struct ClientElective {
    void *(*create)(const PeerConfig *config, Channel *channel);
    void (*destroy)(void *state);

    /* These are shown every packet, from anyone, and the messages that the client has no use for.
     */
    void (*take_packet)(void *state, const Packet *packet);
    void (*take_message)(void *state, const Message *message);
    /* Reads what `pack` wrote. `world` starts as zeros but for its tick. */
    bool (*unpack)(void *state, PlayerId self, uint16_t sequence, const Packed *packed,
                   World *world);
    /* Is shown each snapshot that is the newest yet. */
    void (*observe)(void *state, const World *world);

    /* The rest are called only once there has been a snapshot. This follows the step's commands. */
    void (*advance)(void *state, Micros now_us, const Journal *journal, Outbox *outbox);
    /* Has the last word on the view. `view_time` is what the RemoteView drew the tanks from. */
    void (*draw)(void *state, Micros now_us, ViewTime view_time, PeerOutput *output);
    /* What a shot along `aim` was looking at, in the last frame. */
    ViewTime (*view_time)(const void *state, Angle aim);
};

extern const ServerElective bandwidth_server, transfer_server, mesh_server;
extern const ClientElective bandwidth_client, transfer_client, mesh_client;

#endif
