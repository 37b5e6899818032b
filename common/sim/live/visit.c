#include "sim/live/visit.h"

#include "net/real/clock.h"
#include "net/real/secret.h"
#include "netcode/protocol.h"

bool visit_tend(Visit *visit, Line *line, Problem *problem) {
    if (pulse_is_due(&visit->pulse, clock_now_us())) {
        Datagram datagram = {.other = line_joined(line)};
        knock_write(&visit->knock, &datagram);
        line_send(line, &datagram);
    }
    return !pulse_has_stopped(&visit->pulse) ||
           problem_set(problem, "the server has stopped answering");
}

static bool is_answer(const Visit *visit, const Datagram *datagram, Knock *answer) {
    return knock_read(datagram, answer) && answer->kind == LIVE_ANSWER &&
           answer->nonce == visit->knock.nonce;
}

bool visit_hear(Visit *visit, const Datagram *datagram) {
    Knock answer;
    if (!is_answer(visit, datagram, &answer)) {
        return datagram->size > 0 && endpoint_equal(datagram->other, visit->hub);
    }
    if (answer.verdict == KNOCK_WELCOME && answer.node == visit->node) {
        visit->pulse.unanswered = 0;
    }
    return false;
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
    default:
        visit->node = answer->node;
        visit->pulse.unanswered = 0;
        return (answer->verdict == KNOCK_WELCOME && knock_match(answer, &visit->info)) ||
               problem_set(problem, "the server plays a match that this netlab does not know");
    }
}

bool visit_begin(Visit *visit, Line *line, uint8_t stage, Problem *problem) {
    *visit = (Visit){.knock = {.kind = LIVE_KNOCK,
                               .version = PROTOCOL_VERSION,
                               .nonce = (uint32_t)secret_random(),
                               .match.stage = stage}};
    while (visit_tend(visit, line, problem)) {
        Datagram datagram;
        Knock answer;
        line_wait(line, PULSE_US / 10);
        if (!line_receive(line, &datagram) || !is_answer(visit, &datagram, &answer)) {
            continue;
        }
        if (answer.verdict != KNOCK_PROVE_IT) {
            visit->hub = datagram.other;
            return take_verdict(visit, &answer, problem);
        }
        visit->knock.cookie = answer.cookie;
        visit->pulse.next_us = 0;
    }
    return problem_set(
        problem, "no server answers for %.200s; docs/playing.md covers firewalls and the relay",
        line_invitation(line));
}
