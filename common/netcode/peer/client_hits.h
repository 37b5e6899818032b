/* For the lecture on cheating: a client that says whom it hit, and a server that takes its word.
 *
 * The claim rides in a shot's ViewTime, as a path that starts at the victim's number. To a server
 * that checks, it is only a view time from long ago. */
#ifndef NETCODE_PEER_CLIENT_HITS_H
#define NETCODE_PEER_CLIENT_HITS_H

#include "game/view.h"
#include "netcode/formats.h"

/* Claims the nearest enemy, wherever the gun points and whatever stands between. */
ViewTime client_hits_spoof(const View *view);

PlayerId client_hits_accept(const World *world, const StampedCommand *shot);

#endif
