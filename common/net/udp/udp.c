#include "net/udp/udp.h"

#include "base/integers.h"

#include <SDL_net.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_HOST_BYTES = 253 };

struct Udp {
    UDPsocket socket;
    SDLNet_SocketSet set;
    Endpoint sent_to; /* the last send's */
    int send_error;   /* its errno, or 0 */
};

/* SDL_net keeps both parts in network order. */
static Endpoint endpoint_of(IPaddress address) {
    return (Endpoint){SDL_SwapBE32(address.host), SDL_SwapBE16(address.port)};
}

static HostName name_of(uint32_t host) {
    HostName name;
    snprintf(name.text, sizeof name.text, "%u.%u.%u.%u", (uint8_t)(host >> 24),
             (uint8_t)(host >> 16), (uint8_t)(host >> 8), (uint8_t)host);
    return name;
}

Udp *udp_open(uint16_t port, Problem *problem) {
    Udp *udp = calloc(1, sizeof *udp);
    if (udp == NULL || SDLNet_Init() != 0) {
        free(udp);
        problem_set(problem, "cannot start SDL_net: %s", SDLNet_GetError());
        return NULL;
    }
    udp->socket = SDLNet_UDP_Open(port);
    udp->set = SDLNet_AllocSocketSet(1);
    if (udp->socket == NULL || udp->set == NULL) {
        problem_set(problem, "cannot listen on UDP port %u: %s; --port chooses another", port,
                    port < 1024 ? "it is in use, or only root may use it" : "it is in use");
        udp_close(udp);
        return NULL;
    }
    SDLNet_UDP_AddSocket(udp->set, udp->socket);
    return udp;
}

void udp_close(Udp *udp) {
    if (udp != NULL) {
        SDLNet_FreeSocketSet(udp->set);
        SDLNet_UDP_Close(udp->socket);
        SDLNet_Quit();
        free(udp);
    }
}

uint16_t udp_port(const Udp *udp) {
    return endpoint_of(*SDLNet_UDP_GetPeerAddress(udp->socket, -1)).port;
}

void udp_send(Udp *udp, const Datagram *datagram) {
    UDPpacket packet = {
        .data = (Uint8 *)datagram->bytes,
        .len = (int)datagram->size,
        .address = {SDL_SwapBE32(datagram->other.host), SDL_SwapBE16(datagram->other.port)},
    };
    /* SDL_net gives no reason for a failure, but it leaves errno as sendto set it. */
    errno = EIO;
    udp->send_error = SDLNet_UDP_Send(udp->socket, -1, &packet) == 1 ? 0 : errno;
    udp->sent_to = datagram->other;
}

bool udp_send_has_failed(const Udp *udp, Problem *problem) {
    if (udp->send_error != 0) {
        problem_set(problem,
                    "cannot send to %s:%u (%s); check the network and the firewall. On macOS the "
                    "likely cause is that your terminal lacks the Local Network permission, in "
                    "System Settings > Privacy & Security",
                    name_of(udp->sent_to.host).text, udp->sent_to.port, strerror(udp->send_error));
    }
    return udp->send_error != 0;
}

bool udp_receive(Udp *udp, Datagram *datagram) {
    /* A datagram is cut to fit without a word, so one byte more shows that it was too long. */
    uint8_t bytes[DATAGRAM_MAX_BYTES + 1];
    UDPpacket packet = {.data = bytes, .maxlen = sizeof bytes};
    if (SDLNet_UDP_Recv(udp->socket, &packet) != 1) {
        return false;
    }
    datagram->other = endpoint_of(packet.address);
    datagram->size = packet.len <= DATAGRAM_MAX_BYTES ? (size_t)packet.len : 0;
    memcpy(datagram->bytes, bytes, datagram->size);
    return true;
}

void udp_wait(Udp *udp, Micros most_us) {
    SDLNet_CheckSockets(udp->set, (Uint32)((int_max(most_us, 0) + MILLISECOND - 1) / MILLISECOND));
}

bool udp_resolve(const char *text, uint16_t usual_port, Endpoint *endpoint, Problem *problem) {
    const size_t length = strcspn(text, ":");
    if (strchr(text, ':') != strrchr(text, ':')) {
        return problem_set(problem, "'%.60s' is not HOST or HOST:PORT; IPv6 is not supported",
                           text);
    }
    long port = usual_port;
    if (text[length] == ':') {
        const char *digits = text + length + 1;
        port = digits[strspn(digits, "0123456789")] == '\0' ? strtol(digits, NULL, 10) : 0;
    }
    if (length == 0 || length > MAX_HOST_BYTES || port < 1 || port > UINT16_MAX) {
        return problem_set(problem, "'%.60s' is not HOST or HOST:PORT, with a port from 1 to 65535",
                           text);
    }

    char host[MAX_HOST_BYTES + 1];
    snprintf(host, sizeof host, "%.*s", (int)length, text);
    IPaddress address;
    if (SDLNet_ResolveHost(&address, host, (Uint16)port) != 0) {
        return problem_set(problem, "unknown host '%.60s'", host);
    }
    *endpoint = endpoint_of(address);
    return true;
}

HostName udp_own_address(void) {
    HostName name = {"HOST"};
    IPaddress addresses[16];
    for (int i = SDLNet_GetLocalAddresses(addresses, COUNT_OF(addresses)) - 1; i >= 0; i--) {
        const uint32_t host = endpoint_of(addresses[i]).host;
        if (!host_is_loopback(host)) {
            name = name_of(host);
        }
    }
    return name;
}
