/* One player's place in a match that runs in real time, or a dedicated server's. */
#ifndef APP_SESSION_SESSION_H
#define APP_SESSION_SESSION_H

#include "sim/host.h"

typedef enum {
    SESSION_WAITED, /* it is too soon for a step, and the controls were not used */
    SESSION_STEPPED,
    SESSION_LOST,   /* the match cannot go on: a server has gone, say */
    SESSION_BROKEN, /* lab code crashed, or broke a rule */
} SessionStep;

typedef struct Session Session;

/* local_session.h and udp_session.h each make one. */
struct Session {
    RunInfo info;
    NodeId self;
    const char *invitation; /* see udp_router_invitation; NULL if nobody can join */
    const NodeFrame *frame; /* this node's last step */
    Problem end;            /* why it was lost or broken; it must not then be stepped again */

    /* Waits until `interval_us` after the last step, and steps. */
    SessionStep (*step)(Session *session, Micros interval_us, const Controls *controls);
    void (*close)(Session *session);
};

#endif
