#include "net/udp/key_client.h"

#include "net/udp/clock.h"
#include "net/udp/heartbeat.h"
#include "net/udp/secret.h"

/* Asks until the verdict is final, or the time is up. A refusal for too many guesses is not final,
 * since clients that join at the same moment from one address each hold a guess for a round trip.
 * Leaves the last reply in `reply`. */
static void ask(Transport *transport, const KeyExchange *exchange, KeyMessage *reply) {
    KeyMessage request = {.kind = KEY_REQUEST, .nonce = exchange->nonce, .share = exchange->share};
    Heartbeat heartbeat = {0};
    while (!heartbeat_has_stopped(&heartbeat) && reply->verdict != KEY_AGREED &&
           reply->verdict != KEY_NO_CODE) {
        Datagram datagram = {.other = transport_joined(transport)};
        KeyMessage received;
        if (heartbeat_is_due(&heartbeat, clock_now_us())) {
            key_message_write(&request, &datagram);
            transport_send(transport, &datagram);
        }
        transport_wait(transport, HEARTBEAT_US / 10);
        if (transport_receive(transport, &datagram) && key_message_read(&datagram, &received) &&
            received.kind == KEY_REPLY && received.nonce == request.nonce) {
            *reply = received;
            heartbeat.next_us = request.cookie != reply->cookie ? 0 : heartbeat.next_us;
            request.cookie = reply->cookie;
        }
    }
}

static bool accept_reply(const KeyExchange *exchange, const KeyMessage *reply, Cipher *cipher) {
    Key secret;
    if (!key_exchange_finish(exchange, CIPHER_CLIENT, &reply->share, &secret)) {
        return false;
    }
    const Key expected = key_confirmation(&secret);
    *cipher = cipher_make(&secret, CIPHER_CLIENT);
    return key_equal(&expected, &reply->confirmation);
}

bool key_client_connect(Transport *transport, const JoinCode *code, Cipher *cipher,
                        Problem *problem) {
    const KeyExchange exchange = key_exchange_start(code, (uint32_t)secret_random());
    KeyMessage reply = {.verdict = KEY_RETRY};
    ask(transport, &exchange, &reply);
    switch (reply.verdict) {
    case KEY_AGREED:
        return accept_reply(&exchange, &reply, cipher) ||
               problem_set(problem, "the join code is wrong; the host's window and terminal show "
                                    "the right one");
    case KEY_NO_CODE:
        return problem_set(problem, "that server has no join code; leave out --code to join it");
    case KEY_TOO_MANY_GUESSES:
        return problem_set(problem, "the server has had too many wrong join codes from your "
                                    "address or relay; wait a minute");
    case KEY_BUSY:
        return problem_set(problem, "the server is full");
    default:
        return transport_explain_silence(transport, problem);
    }
}
