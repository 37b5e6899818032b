/* Lab 0, ungraded: your ping.c, over a real UDP socket. README.md in this folder is the handout.
 *
 *     udp-ping PORT                   answers the first machine that pings it
 *     udp-ping PORT HOST OTHER_PORT   pings that one
 */
#define SDL_MAIN_HANDLED
#include "base/decimal.h"
#include "netcode/ping.h"

#include <SDL_net.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PING_EVERY_US (100 * MILLISECOND)
#define RUN_FOR_US (60 * SECOND)

typedef struct {
    UDPsocket socket;
    IPaddress other; /* its port is 0 until it is known */
} Wire;

/* Sends one packet to the other end. */
static void wire_send(const Wire *wire, Packet *packet) {
    /* TODO: Fill in a UDPpacket, and give it to SDLNet_UDP_Send with the channel -1. */
    (void)wire;
    (void)packet;
}

/* Takes one datagram, if one has come: sets the packet's bytes and size, and who it is from.
 * Returns false if there is none. It never waits. */
static bool wire_receive(const Wire *wire, Packet *packet, IPaddress *from) {
    /* TODO: Point a UDPpacket at the packet's bytes, and give it to SDLNet_UDP_Recv. */
    (void)wire;
    (void)packet;
    (void)from;
    return false;
}

static Micros now_us(void) {
    return (Micros)((double)SDL_GetPerformanceCounter() * SECOND /
                    (double)SDL_GetPerformanceFrequency());
}

/* One step, as the simulator would make it. Anyone can send to an open port, so the end that
 * listens keeps to the first machine that does. It only answers, and never pings a stranger. */
static void step(Wire *wire, Ping *ping, bool pings, Outbox *outbox) {
    Packet packet = {0};
    IPaddress from = {0};
    while (wire_receive(wire, &packet, &from)) {
        if (!pings && (wire->other.port == 0 || from.host == wire->other.host)) {
            wire->other = from;
        }
        if (from.host == wire->other.host) {
            packet.arrived_us = now_us();
            ping_receive(ping, &packet, now_us(), outbox);
        }
    }
    if (pings) {
        ping_send(ping, now_us(), outbox);
    }
    for (uint16_t i = 0; i < outbox->count; i++) {
        wire_send(wire, &outbox->packets[i]);
    }
    mailbox_clear(outbox);
}

static void report(PingEstimate estimate) {
    if (estimate.known) {
        printf("round trip %s ms, jitter %s ms\n",
               decimal(estimate.round_trip_us, MILLISECOND, 2).text,
               decimal(estimate.jitter_us, MILLISECOND, 2).text);
    } else {
        printf("no pong yet\n");
    }
    fflush(stdout);
}

static bool run(Wire *wire, bool pings) {
    Ping *ping = ping_create(0, PING_EVERY_US);
    Outbox *outbox = calloc(1, sizeof *outbox);
    const bool is_made = ping != NULL && outbox != NULL;
    const Micros start_us = now_us();
    for (Micros report_us = start_us + SECOND; is_made && now_us() - start_us < RUN_FOR_US;) {
        step(wire, ping, pings, outbox);
        if (pings && now_us() >= report_us) {
            report(ping_estimate(ping));
            report_us += SECOND;
        }
        SDL_Delay(1);
    }
    free(outbox);
    if (ping != NULL) {
        ping_destroy(ping);
    }
    return is_made;
}

static bool read_port(const char *text, Uint16 *port) {
    const long number = strtol(text, NULL, 10);
    *port = (Uint16)number;
    return text[0] != '\0' && text[strspn(text, "0123456789")] == '\0' && number <= UINT16_MAX;
}

static int complain(const char *what, const char *detail) {
    fprintf(stderr, "udp-ping: %s%s\n", what, detail);
    return 2;
}

int main(int argc, char **argv) {
    const bool pings = argc == 4;
    Uint16 port = 0;
    Uint16 other_port = 0;
    if ((argc != 2 && !pings) || !read_port(argv[1], &port) ||
        (pings && !read_port(argv[3], &other_port))) {
        return complain("usage: udp-ping PORT [HOST OTHER_PORT]", "");
    }
    Wire wire = {0};
    if (SDLNet_Init() != 0 ||
        (pings && SDLNet_ResolveHost(&wire.other, argv[2], other_port) != 0)) {
        return complain("cannot find the host ", argv[pings ? 2 : 1]);
    }
    wire.socket = SDLNet_UDP_Open(port);
    if (wire.socket == NULL) {
        return complain("cannot listen on port ", argv[1]);
    }
    printf("Listening on port %u, for a minute.\n",
           SDL_SwapBE16(SDLNet_UDP_GetPeerAddress(wire.socket, -1)->port));
    fflush(stdout);
    const bool ran = run(&wire, pings);
    SDLNet_UDP_Close(wire.socket);
    SDLNet_Quit();
    return ran ? 0 : complain("out of memory", "");
}
