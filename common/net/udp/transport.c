#include "net/udp/transport.h"

#include "base/integers.h"
#include "net/udp/clock.h"
#include "net/udp/heartbeat.h"
#include "net/udp/relay_format.h"
#include "net/udp/secret.h"
#include "net/udp/udp.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Transport {
    Udp *udp;
    Endpoint joined;
    char invitation[320];
    FILE *log; /* NULL once a failed send has been reported */

    Endpoint relay;
    uint64_t ticket; /* 0 without a relay */
    Heartbeat heartbeat;
};

static const char *const refusals[] = {
    [RELAY_OTHER_VERSION] = "the relay is from another version of netlab",
    [RELAY_NO_SUCH_ROOM] =
        "the relay has no room with that code; a room closes when its host leaves",
    [RELAY_ROOM_FULL] = "that room is full",
    [RELAY_NO_MORE_ROOMS] = "the relay has no room to spare; try again later",
    [RELAY_TOO_MANY_GUESSES] =
        "the relay has had too many wrong codes from your address; wait a minute",
};

/* Asks until the relay gives a verdict, and leaves it in `told`. */
static bool ask_relay(Transport *line, RelayControl asked, RelayControl *told) {
    Datagram datagram;
    while (!heartbeat_has_stopped(&line->heartbeat)) {
        if (heartbeat_is_due(&line->heartbeat, clock_now_us())) {
            datagram.other = line->relay;
            relay_note_write(&asked, &datagram);
            udp_send(line->udp, &datagram);
        }
        udp_wait(line->udp, HEARTBEAT_US / 10);
        if (!udp_receive(line->udp, &datagram) || !relay_note_read(&datagram, told) ||
            told->kind != RELAY_TELL || told->nonce != asked.nonce) {
            continue;
        }
        if (told->verdict != RELAY_PROVE_IT) {
            return told->verdict < COUNT_OF(refusals);
        }
        asked.proof = told->proof;
        line->heartbeat.next_us = 0;
    }
    return false;
}

static bool enter_relay(Transport *line, const TransportPlan *plan, Problem *problem) {
    RelayControl asked = {
        .kind = RELAY_ASK, .version = RELAY_VERSION, .nonce = (uint32_t)secret_random()};
    RelayControl told = {0};
    if ((plan->join != NULL && !code_read(plan->join, &asked.code, problem)) ||
        !udp_resolve(plan->relay, RELAY_USUAL_PORT, &line->relay, problem)) {
        return false;
    }
    if (!ask_relay(line, asked, &told)) {
        return !udp_send_has_failed(line->udp, problem) &&
               problem_set(problem, "no relay answers at %.60s (UDP port %u); see docs/playing.md",
                           plan->relay, line->relay.port);
    }
    if (told.verdict != RELAY_WELCOME) {
        return problem_set(problem, "%s", refusals[told.verdict]);
    }
    line->ticket = told.proof;
    line->heartbeat = (Heartbeat){0};
    line->joined = (Endpoint){0, ROOM_HOST};
    snprintf(line->invitation, sizeof line->invitation, "--relay %s --join %s", plan->relay,
             told.code.text);
    return true;
}

static bool go_direct(Transport *line, const TransportPlan *plan, Problem *problem) {
    if (plan->join != NULL) {
        snprintf(line->invitation, sizeof line->invitation, "--join %s", plan->join);
        return udp_resolve(plan->join, TRANSPORT_USUAL_PORT, &line->joined, problem);
    }
    snprintf(line->invitation, sizeof line->invitation, "--join %s:%u", udp_own_address().text,
             udp_port(line->udp));
    return true;
}

Transport *transport_open(const TransportPlan *plan, Problem *problem) {
    Transport *line = calloc(1, sizeof *line);
    if (line == NULL) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    line->udp = udp_open(plan->port, problem);
    if (line->udp == NULL ||
        !(plan->relay != NULL ? enter_relay : go_direct)(line, plan, problem)) {
        transport_close(line);
        return NULL;
    }
    return line;
}

void transport_close(Transport *line) {
    if (line != NULL) {
        for (int copy = 0; line->ticket != 0 && copy < LEAVE_COPIES; copy++) {
            transport_send(line, &(Datagram){.other.port = ROOM_LEAVE});
        }
        udp_close(line->udp);
        free(line);
    }
}

Endpoint transport_joined(const Transport *line) {
    return line->joined;
}

const char *transport_invitation(const Transport *line) {
    return line->invitation;
}

bool transport_update(Transport *line, Problem *problem) {
    if (line->ticket != 0 && heartbeat_is_due(&line->heartbeat, clock_now_us())) {
        transport_send(line, &(Datagram){.size = 0});
    }
    return !heartbeat_has_stopped(&line->heartbeat) ||
           (!udp_send_has_failed(line->udp, problem) &&
            problem_set(problem, "the relay has stopped answering, or has closed the room"));
}

void transport_report_to(Transport *line, FILE *log) {
    line->log = log;
}

bool transport_explain_silence(const Transport *line, Problem *problem) {
    return !udp_send_has_failed(line->udp, problem) &&
           problem_set(
               problem,
               "no server answers for %.200s; docs/playing.md covers firewalls and the relay",
               line->invitation);
}

static void send_and_report(Transport *line, const Datagram *datagram) {
    Problem failure;
    udp_send(line->udp, datagram);
    if (line->log != NULL && udp_send_has_failed(line->udp, &failure)) {
        fprintf(line->log, "Warning: %s.\n", failure.text);
        line->log = NULL;
    }
}

void transport_send(Transport *line, const Datagram *datagram) {
    if (line->ticket == 0) {
        send_and_report(line, datagram);
        return;
    }
    Datagram wrapped;
    wrapped.other = line->relay;
    relay_data_write(
        &(RelayData){line->ticket, (uint8_t)datagram->other.port, datagram->bytes, datagram->size},
        &wrapped);
    send_and_report(line, &wrapped);
}

bool transport_send_has_failed(const Transport *line, Problem *problem) {
    return udp_send_has_failed(line->udp, problem);
}

bool transport_receive(Transport *line, Datagram *datagram) {
    if (line->ticket == 0) {
        return udp_receive(line->udp, datagram);
    }
    Datagram wrapped;
    if (!udp_receive(line->udp, &wrapped)) {
        return false;
    }
    RelayData relay_data;
    datagram->size = 0;
    if (relay_data_read(&wrapped, &relay_data) && relay_data.ticket == line->ticket) {
        line->heartbeat.unanswered = 0;
        datagram->other = (Endpoint){0, relay_data.member};
        datagram->size = relay_data.size;
        memcpy(datagram->bytes, relay_data.contents, relay_data.size);
    }
    return true;
}

void transport_wait(Transport *line, Micros most_us) {
    udp_wait(line->udp, most_us);
}
