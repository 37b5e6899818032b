#include "sim/live/station.h"

#include "net/real/secret.h"
#include "netcode/connection.h"
#include "netcode/save.h"
#include "sim/exchange.h"
#include "sim/live/knock.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* With no server, a peer may send in every step, and its picture changes only with a tick. So a
 * fast screen does not get more steps. */
#define SHORTEST_FORWARDED_STEP_US (TICK_US * 3 / 4)

typedef struct {
    Session session; /* first, so that a Session is a Station too */
    Switchboard *board;
    HostMaker maker;
    Host host; /* its context is NULL on a hub that runs no peer */
    uint32_t key;
    bool is_running, is_broken;
    Micros due_us; /* when the last step should have been */
    Inbox waiting;
    NodeFrame frame;
    uint8_t request[EXCHANGE_MAX_BYTES];
} Station;

static bool accuse(Station *station, Fault *fault) {
    fault->node = station->session.self;
    fault->at_us = station->frame.input.now_us;
    station->is_broken = true;
    return fault_describe(fault, &station->session.info, &station->session.end);
}

static bool accuse_of(Station *station, const char *what) {
    Fault fault = {.kind = FAULT_OF_PEER};
    problem_set(&fault.what, "%s", what);
    return accuse(station, &fault);
}

static bool ask(Station *station, Bytes request, Bytes *reply) {
    const Host host = station->host;
    const NodeId self = station->session.self;
    Fault fault = {0};
    return (host.send(host.context, self, station->frame.input.now_us, request, &fault) &&
            host.receive(host.context, self, reply, &fault)) ||
           accuse(station, &fault);
}

/* Does nothing if the peer is running, or this hub has none. */
static bool start_peer(Station *station) {
    const Session *session = &station->session;
    if (station->is_running || station->host.context == NULL) {
        return true;
    }
    station->frame.input.now_us = switchboard_now_us(station->board);
    const PeerConfig config = {
        .match = session->info.match,
        .role = run_role(&session->info, session->self),
        .self = run_address(&session->info, session->self),
        .first_sequence = (uint16_t)secret_random(),
        .seed = secret_random(),
        .key = station->key,
    };
    Bytes reply = {0};
    station->is_running =
        ask(station, request_create(station->request, config, station->frame.input.now_us),
            &reply) &&
        (reply.size > 0 || accuse_of(station, COULD_NOT_START));
    return station->is_running;
}

/* A full outbox is forgiven here, since it may be the guests who flood. */
static bool step_peer(Station *station) {
    NodeFrame *frame = &station->frame;
    Bytes reply = {0};
    if (!start_peer(station) ||
        !ask(station, request_step(station->request, &frame->input), &reply)) {
        return false;
    }
    const char *flaw = frame_check_output(frame, reply);
    return flaw == NULL ||
           (frame->output.outbox.count == MAILBOX_PACKETS && frame_take_output(frame, reply)) ||
           accuse_of(station, flaw);
}

static bool can_go_on(const Readout *readout, Problem *end) {
    if (readout->lockstep.timed_out != 0) {
        return problem_set(end, "player %u has gone, and lockstep cannot go on without them",
                           nodes_from(readout->lockstep.timed_out, 0));
    }
    switch (readout->connection) {
    case CONNECTION_FULL:
        return problem_set(end, "the server is full");
    case CONNECTION_MISMATCH:
        return problem_set(end, "the server's lab 3 code refused this stage or protocol version");
    case CONNECTION_TIMED_OUT:
        return problem_set(end, "the server has stopped answering");
    default:
        return true;
    }
}

static void collect_packets(Station *station) {
    Inbox *inbox = &station->frame.input.inbox;
    mailbox_clear(inbox);
    for (uint16_t i = 0; i < station->waiting.count; i++) {
        const Packet *packet = &station->waiting.packets[i];
        mailbox_add(inbox, packet->address, packet->arrived_us, packet->bytes, packet->size);
    }
    mailbox_clear(&station->waiting);
}

static SessionStep step(Session *session, Micros interval_us, const Controls *controls) {
    Station *station = (Station *)session;
    PeerInput *input = &station->frame.input;
    /* This comes first, so that the time that a process takes to start is not part of the match. */
    if (!start_peer(station)) {
        return SESSION_BROKEN;
    }
    if (!switchboard_work(station->board, station->due_us + interval_us, &station->waiting,
                          &session->end)) {
        return SESSION_LOST;
    }
    const Micros now_us = switchboard_now_us(station->board);
    if (!stage_has_server(session->info.match.stage) && interval_us == 0 && !controls->leave &&
        now_us - input->now_us < SHORTEST_FORWARDED_STEP_US) {
        return SESSION_WAITED;
    }
    /* Keeping to the beat, and not to the last step, stops each small lateness from adding up. */
    const bool is_on_beat = now_us - station->due_us < 2 * interval_us;
    station->due_us = is_on_beat ? station->due_us + interval_us : now_us;
    input->now_us = now_us;
    input->controls = *controls;
    collect_packets(station);
    if (station->host.context != NULL && !step_peer(station)) {
        return SESSION_BROKEN;
    }
    switchboard_send(station->board, &station->frame.output.outbox);
    return switchboard_work(station->board, 0, &station->waiting, &session->end) &&
                   can_go_on(&station->frame.output.readout, &session->end)
               ? SESSION_STEPPED
               : SESSION_LOST;
}

void station_set_key(Session *session, uint32_t key) {
    ((Station *)session)->key = key;
}

bool station_run_errand(Session *session, uint8_t kind, uint8_t *save, Problem *problem) {
    Station *station = (Station *)session;
    Errand *errand = &station->frame.input.errand;
    const Errand *answer = &station->frame.output.annex.errand;
    bool is_done = true;
    mailbox_clear(&station->frame.input.inbox);
    errand->kind = kind;
    for (errand->block = 0; is_done && errand->block < SAVE_BLOCKS; errand->block++) {
        uint8_t *block = save + (size_t)errand->block * CHUNK_BYTES;
        memcpy(errand->bytes, block, CHUNK_BYTES);
        is_done = step_peer(station) &&
                  (answer->kind == kind || accuse_of(station, "could not save or load the match"));
        memcpy(block, answer->bytes, CHUNK_BYTES);
    }
    errand->kind = ERRAND_NONE;
    return is_done || problem_set(problem, "%s", session->end.text);
}

static void close_station(Session *session) {
    Station *station = (Station *)session;
    if (station->is_running && !station->is_broken) {
        step(session, 0, &(Controls){.leave = true});
    }
    if (station->is_running && !station->is_broken) {
        Bytes reply;
        ask(station, request_destroy(station->request), &reply);
    }
    if (station->host.context != NULL) {
        station->maker.close(station->maker.context, &station->host);
    }
    switchboard_close(station->board);
    free(station);
}

Session *station_open(const SwitchboardPlan *plan, HostMaker maker, Problem *problem) {
    Switchboard *board = switchboard_open(plan, problem);
    Station *station = board != NULL ? calloc(1, sizeof *station) : NULL;
    if (station == NULL) {
        if (board != NULL) {
            problem_set(problem, "out of memory");
        }
        switchboard_close(board);
        return NULL;
    }
    station->board = board;
    station->maker = maker;
    view_clear(&station->frame.output.view);
    Session *session = &station->session;
    *session = (Session){.info = *switchboard_info(board),
                         .self = switchboard_self(board),
                         .invitation = switchboard_invitation(board),
                         .frame = &station->frame,
                         .step = step,
                         .close = close_station};
    const bool has_peer = session->self != SERVER_NODE || run_server(&session->info) == SERVER_NODE;
    if (has_peer && !maker.open(maker.context, &session->info, &station->host, problem)) {
        close_station(session);
        return NULL;
    }
    return session;
}
