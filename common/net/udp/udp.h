/* A UDP socket, from SDL_net. It is IPv4, and listens on every address of this machine. */
#ifndef NET_UDP_UDP_H
#define NET_UDP_UDP_H

#include "base/problem.h"
#include "net/udp/datagram.h"

typedef struct Udp Udp;

/* Port 0 is any that is free. Returns NULL on failure. */
Udp *udp_open(uint16_t port, Problem *problem);
void udp_close(Udp *udp);

uint16_t udp_port(const Udp *udp);

/* One that cannot be sent is lost, as it might have been on the way. */
void udp_send(Udp *udp, const Datagram *datagram);

/* If the last send failed, words why and what to try, and returns true. */
bool udp_send_has_failed(const Udp *udp, Problem *problem);

/* Takes a datagram that has come, without waiting. Returns false if there is none.
 * One that is too long comes as an empty one. */
bool udp_receive(Udp *udp, Datagram *datagram);

/* Sleeps until a datagram comes, or for `most_us` rounded up to a millisecond. */
void udp_wait(Udp *udp, Micros most_us);

/* Reads "HOST" or "HOST:PORT". Looking up a name can take seconds. */
bool udp_resolve(const char *text, uint16_t usual_port, Endpoint *endpoint, Problem *problem);

typedef struct {
    char text[16];
} HostName;

/* This machine's address on its own network, or "HOST" if it has none. */
HostName udp_own_address(void);

#endif
