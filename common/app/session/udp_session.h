/* One peer, over real UDP. */
#ifndef APP_SESSION_UDP_SESSION_H
#define APP_SESSION_UDP_SESSION_H

#include "app/session/session.h"
#include "app/session/udp_router.h"

/* Returns NULL on failure. */
Session *udp_session_open(const UdpRouterPlan *plan, HostMaker maker, Problem *problem);

/* For a player at stage 10, before the first step: see PeerConfig. */
void udp_session_set_key(Session *session, uint32_t key);

/* For a dedicated server at stage 10: STORAGE_SAVE fills `save`, and STORAGE_LOAD gives it to the
 * server, before the first step. It has SAVE_BYTES. The session's frame is empty afterwards. */
bool udp_session_run_storage_request(Session *session, uint8_t kind, uint8_t *save,
                                     Problem *problem);

#endif
