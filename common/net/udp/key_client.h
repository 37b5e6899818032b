/* The client's side of the key exchange. */
#ifndef NET_UDP_KEY_CLIENT_H
#define NET_UDP_KEY_CLIENT_H

#include "net/udp/key_exchange.h"
#include "net/udp/transport.h"

/* Agrees on keys with the server that `transport` has joined, for up to 5 s. Returns false unless
 * that server has shown that it has the same code. */
bool key_client_connect(Transport *transport, const JoinCode *code, Cipher *cipher,
                        Problem *problem);

#endif
