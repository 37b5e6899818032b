/* The client's side of the key exchange. */
#ifndef NET_REAL_KEY_CLIENT_H
#define NET_REAL_KEY_CLIENT_H

#include "net/real/key_exchange.h"
#include "net/real/line.h"

/* Agrees on keys with the server that `line` has joined, for up to 5 s. Returns false unless that
 * server has shown that it has the same code. */
bool key_client_connect(Line *line, const JoinCode *code, Cipher *cipher, Problem *problem);

#endif
