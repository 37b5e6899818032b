#include "sim/live/visit.h"

#include "net/real/clock.h"
#include "net/real/key_client.h"
#include "net/real/secret.h"
#include "netcode/protocol.h"

/* A guest plays on for this long after the hub has left, to use the hub's last packets. */
#define LAST_PACKETS_US (250 * MILLISECOND)

void visit_send(Visit *visit, Line *line, Datagram *datagram) {
    datagram->other = line_joined(line);
    if (visit->is_encrypted) {
        cipher_encrypt(&visit->cipher, datagram);
    }
    line_send(line, datagram);
}

static void send_knock(Visit *visit, Line *line) {
    Datagram datagram;
    knock_write(&visit->knock, &datagram);
    visit_send(visit, line, &datagram);
}

bool visit_tend(Visit *visit, Line *line, Problem *problem) {
    if (visit->ends_us != 0) {
        return clock_now_us() < visit->ends_us || problem_set(problem, "the host left");
    }
    if (pulse_is_due(&visit->pulse, clock_now_us())) {
        send_knock(visit, line);
    }
    return !pulse_has_stopped(&visit->pulse) ||
           (!line_send_has_failed(line, problem) &&
            problem_set(problem, "the server has stopped answering"));
}

void visit_end(Visit *visit, Line *line) {
    visit->knock.kind = LIVE_LEAVE;
    for (int copy = 0; visit->knock.cookie != 0 && copy < LEAVE_COPIES; copy++) {
        send_knock(visit, line);
    }
}

/* Without keys there is nothing to check. */
static bool decrypt(Visit *visit, Datagram *datagram) {
    return !visit->is_encrypted || cipher_decrypt(&visit->cipher, datagram);
}

static bool is_answer(const Visit *visit, const Datagram *datagram, Knock *answer) {
    return knock_read(datagram, answer) && answer->kind == LIVE_ANSWER &&
           answer->nonce == visit->knock.nonce;
}

bool visit_hear(Visit *visit, Datagram *datagram) {
    Knock answer;
    if (!decrypt(visit, datagram)) {
        return false;
    }
    if (!is_answer(visit, datagram, &answer)) {
        return visit->is_encrypted || endpoint_equal(datagram->other, visit->hub);
    }
    if (answer.verdict == KNOCK_WELCOME && answer.node == visit->node) {
        visit->pulse.unanswered = 0;
    } else if (answer.verdict == KNOCK_HUB_LEFT && visit->ends_us == 0) {
        visit->ends_us = clock_now_us() + LAST_PACKETS_US;
    }
    return true;
}

static bool take_verdict(Visit *visit, const Knock *answer, Problem *problem) {
    switch (answer->verdict) {
    case KNOCK_OTHER_VERSION:
        return problem_set(problem,
                           "the server speaks protocol version %u, and this netlab speaks %d",
                           answer->version, PROTOCOL_VERSION);
    case KNOCK_OTHER_STAGE:
        return problem_set(problem,
                           "the server plays stage %u, not %u; leave out --stage to join it",
                           answer->match.stage, visit->knock.match.stage);
    case KNOCK_FULL:
        return problem_set(problem, "the server is full");
    case KNOCK_NEEDS_CODE:
        return problem_set(problem, "the server needs a join code; add --code with the one that "
                                    "the host's window and terminal show");
    case KNOCK_HUB_LEFT:
        return problem_set(problem, "the host left");
    default:
        visit->node = answer->node;
        visit->pulse.unanswered = 0;
        return (answer->verdict == KNOCK_WELCOME && knock_match(answer, &visit->info)) ||
               problem_set(problem, "the server plays a match that this netlab does not know");
    }
}

bool visit_begin(Visit *visit, Line *line, const JoinCode *code, uint8_t stage, Problem *problem) {
    *visit = (Visit){.knock = {.kind = LIVE_KNOCK,
                               .version = PROTOCOL_VERSION,
                               .revision = KNOCK_REVISION,
                               .nonce = (uint32_t)secret_random(),
                               .match.stage = stage},
                     .is_encrypted = join_code_is_set(code)};
    if (visit->is_encrypted && !key_client_connect(line, code, &visit->cipher, problem)) {
        return false;
    }
    while (visit_tend(visit, line, problem)) {
        Datagram datagram;
        Knock answer;
        line_wait(line, PULSE_US / 10);
        if (!line_receive(line, &datagram) || !decrypt(visit, &datagram) ||
            !is_answer(visit, &datagram, &answer)) {
            continue;
        }
        visit->knock.cookie = answer.cookie;
        if (answer.verdict != KNOCK_PROVE_IT) {
            visit->hub = datagram.other;
            return take_verdict(visit, &answer, problem);
        }
        visit->pulse.next_us = 0;
    }
    return line_explain_silence(line, problem);
}
