/* The guest's side of the handshake. It repeats its request for as long as it stays, and so learns
 * if the host goes. */
#ifndef APP_SESSION_HANDSHAKE_CLIENT_H
#define APP_SESSION_HANDSHAKE_CLIENT_H

#include "app/session/handshake.h"
#include "net/udp/cipher.h"
#include "net/udp/heartbeat.h"
#include "net/udp/join_code.h"
#include "net/udp/transport.h"

typedef struct {
    HandshakePacket handshake;
    Heartbeat heartbeat;
    Endpoint reply_source; /* a machine with two addresses may answer from the other */
    bool is_encrypted;     /* it joined with a code, and takes nothing plain */
    Cipher cipher;
    Micros ends_us; /* 0 until the host says that it has left */
    RunInfo info;
    NodeId node;
} HandshakeClient;

/* Exchanges keys if `code` is set, and then asks to join; each for up to 5 s. `stage` may be
 * ANY_STAGE. */
bool handshake_client_begin(HandshakeClient *handshake_client, Transport *transport,
                            const JoinCode *code, uint8_t stage, Problem *problem);

/* Tells the host that this guest has left, so that its place is free at once. */
void handshake_client_end(HandshakeClient *handshake_client, Transport *transport);

/* Repeats the request if it is due. Returns false if the host has left or stopped answering. */
bool handshake_client_update(HandshakeClient *handshake_client, Transport *transport,
                             Problem *problem);

/* Addresses a datagram to the host, encrypts it if there are keys, and sends it. */
void handshake_client_send(HandshakeClient *handshake_client, Transport *transport,
                           Datagram *datagram);

/* Is shown each datagram that comes. Returns whether it is from the host, and then leaves it plain.
 */
bool handshake_client_receive(HandshakeClient *handshake_client, Datagram *datagram);

#endif
