#include "net/real/line.h"

#include "base/integers.h"
#include "net/real/clock.h"
#include "net/real/pulse.h"
#include "net/real/relay_format.h"
#include "net/real/secret.h"
#include "net/real/udp.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Line {
    Udp *udp;
    Endpoint joined;
    char invitation[320];
    FILE *log; /* NULL once a failed send has been reported */

    Endpoint relay;
    uint64_t ticket; /* 0 without a relay */
    Pulse pulse;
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
static bool ask_relay(Line *line, RelayNote asked, RelayNote *told) {
    Datagram datagram;
    while (!pulse_has_stopped(&line->pulse)) {
        if (pulse_is_due(&line->pulse, clock_now_us())) {
            datagram.other = line->relay;
            relay_note_write(&asked, &datagram);
            udp_send(line->udp, &datagram);
        }
        udp_wait(line->udp, PULSE_US / 10);
        if (!udp_receive(line->udp, &datagram) || !relay_note_read(&datagram, told) ||
            told->kind != RELAY_TELL || told->nonce != asked.nonce) {
            continue;
        }
        if (told->verdict != RELAY_PROVE_IT) {
            return told->verdict < COUNT_OF(refusals);
        }
        asked.proof = told->proof;
        line->pulse.next_us = 0;
    }
    return false;
}

static bool enter_relay(Line *line, const LinePlan *plan, Problem *problem) {
    RelayNote asked = {
        .kind = RELAY_ASK, .version = RELAY_VERSION, .nonce = (uint32_t)secret_random()};
    RelayNote told = {0};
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
    line->pulse = (Pulse){0};
    line->joined = (Endpoint){0, ROOM_HOST};
    snprintf(line->invitation, sizeof line->invitation, "--relay %s --join %s", plan->relay,
             told.code.text);
    return true;
}

static bool go_direct(Line *line, const LinePlan *plan, Problem *problem) {
    if (plan->join != NULL) {
        snprintf(line->invitation, sizeof line->invitation, "--join %s", plan->join);
        return udp_resolve(plan->join, LINE_USUAL_PORT, &line->joined, problem);
    }
    snprintf(line->invitation, sizeof line->invitation, "--join %s:%u", udp_own_address().text,
             udp_port(line->udp));
    return true;
}

Line *line_open(const LinePlan *plan, Problem *problem) {
    Line *line = calloc(1, sizeof *line);
    if (line == NULL) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    line->udp = udp_open(plan->port, problem);
    if (line->udp == NULL ||
        !(plan->relay != NULL ? enter_relay : go_direct)(line, plan, problem)) {
        line_close(line);
        return NULL;
    }
    return line;
}

void line_close(Line *line) {
    if (line != NULL) {
        for (int copy = 0; line->ticket != 0 && copy < LEAVE_COPIES; copy++) {
            line_send(line, &(Datagram){.other.port = ROOM_LEAVE});
        }
        udp_close(line->udp);
        free(line);
    }
}

Endpoint line_joined(const Line *line) {
    return line->joined;
}

const char *line_invitation(const Line *line) {
    return line->invitation;
}

bool line_tend(Line *line, Problem *problem) {
    if (line->ticket != 0 && pulse_is_due(&line->pulse, clock_now_us())) {
        line_send(line, &(Datagram){.size = 0});
    }
    return !pulse_has_stopped(&line->pulse) ||
           (!udp_send_has_failed(line->udp, problem) &&
            problem_set(problem, "the relay has stopped answering, or has closed the room"));
}

void line_report_to(Line *line, FILE *log) {
    line->log = log;
}

bool line_explain_silence(const Line *line, Problem *problem) {
    return !udp_send_has_failed(line->udp, problem) &&
           problem_set(
               problem,
               "no server answers for %.200s; docs/playing.md covers firewalls and the relay",
               line->invitation);
}

static void send_and_report(Line *line, const Datagram *datagram) {
    Problem failure;
    udp_send(line->udp, datagram);
    if (line->log != NULL && udp_send_has_failed(line->udp, &failure)) {
        fprintf(line->log, "Warning: %s.\n", failure.text);
        line->log = NULL;
    }
}

void line_send(Line *line, const Datagram *datagram) {
    if (line->ticket == 0) {
        send_and_report(line, datagram);
        return;
    }
    Datagram wrapped;
    wrapped.other = line->relay;
    letter_write(
        &(Letter){line->ticket, (uint8_t)datagram->other.port, datagram->bytes, datagram->size},
        &wrapped);
    send_and_report(line, &wrapped);
}

bool line_send_has_failed(const Line *line, Problem *problem) {
    return udp_send_has_failed(line->udp, problem);
}

bool line_receive(Line *line, Datagram *datagram) {
    if (line->ticket == 0) {
        return udp_receive(line->udp, datagram);
    }
    Datagram wrapped;
    if (!udp_receive(line->udp, &wrapped)) {
        return false;
    }
    Letter letter;
    datagram->size = 0;
    if (letter_read(&wrapped, &letter) && letter.ticket == line->ticket) {
        line->pulse.unanswered = 0;
        datagram->other = (Endpoint){0, letter.member};
        datagram->size = letter.size;
        memcpy(datagram->bytes, letter.contents, letter.size);
    }
    return true;
}

void line_wait(Line *line, Micros most_us) {
    udp_wait(line->udp, most_us);
}
