#include "sim/live/switchboard.h"

#include "net/real/clock.h"
#include "sim/live/directory.h"
#include "sim/live/door.h"
#include "sim/live/visit.h"

#include <stdlib.h>
#include <string.h>

/* However fast garbage comes, the game gets its turn. */
enum { MAX_DATAGRAMS_AT_ONCE = 1024 };
enum { FORWARD_BYTES = 2 };

struct Switchboard {
    Line *line;
    Network *trouble; /* every packet crosses this too */
    Micros origin_us;
    RunInfo info;
    NodeId self;
    Door door;           /* a hub's */
    Visit visit;         /* a guest's */
    Directory directory; /* and so is this */
};

static bool is_hub(const Switchboard *board) {
    return board->self == hub_node(&board->info);
}

static bool take_part(Switchboard *board, const SwitchboardPlan *plan, Problem *problem) {
    if (plan->line.join != NULL) {
        const bool is_in = visit_begin(&board->visit, board->line, plan->wanted_stage, problem);
        board->info = board->visit.info;
        board->self = board->visit.node;
        return is_in;
    }
    board->info = scenario_info(plan->scenario, plan->seed);
    board->self = hub_node(&board->info);
    board->info.nodes = hub_guests(&board->info) | NODE(board->self);
    board->door = door_make(&board->info);
    return true;
}

Switchboard *switchboard_open(const SwitchboardPlan *plan, Problem *problem) {
    Switchboard *board = calloc(1, sizeof *board);
    if (board == NULL) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    board->trouble = scenario_network(plan->scenario, plan->seed, problem);
    board->line = board->trouble != NULL ? line_open(&plan->line, problem) : NULL;
    if (board->line == NULL || !take_part(board, plan, problem)) {
        switchboard_close(board);
        return NULL;
    }
    board->origin_us = clock_now_us();
    return board;
}

void switchboard_close(Switchboard *board) {
    if (board != NULL) {
        line_close(board->line);
        network_destroy(board->trouble);
        free(board);
    }
}

const RunInfo *switchboard_info(const Switchboard *board) {
    return &board->info;
}

NodeId switchboard_self(const Switchboard *board) {
    return board->self;
}

const char *switchboard_invitation(const Switchboard *board) {
    return line_invitation(board->line);
}

Micros switchboard_now_us(const Switchboard *board) {
    return clock_now_us() - board->origin_us;
}

/* In an envelope a guest names the receiver, and the hub names the sender. So no guest can speak
 * for another. */
static void transmit(Switchboard *board, const Arrival *packet, Micros now_us) {
    Datagram datagram;
    datagram.other = line_joined(board->line);
    datagram.size = 0;
    if (is_hub(board) && !door_locate(&board->door, packet->to, now_us, &datagram.other)) {
        return;
    }
    if (!is_hub(board) && board->info.match.stage == STAGE_MESH &&
        packet->to != hub_node(&board->info)) {
        datagram.other = board->directory.entries[packet->to].endpoint;
        if (datagram.other.port == 0) {
            return;
        }
    }
    if (!stage_has_server(board->info.match.stage)) {
        datagram.bytes[datagram.size++] = LIVE_FORWARD;
        datagram.bytes[datagram.size++] = is_hub(board) ? packet->from : packet->to;
    }
    memcpy(datagram.bytes + datagram.size, packet->bytes, packet->size);
    datagram.size += packet->size;
    line_send(board->line, &datagram);
}

static void take_packet(Switchboard *board, NodeId from, const Datagram *datagram, Micros now_us) {
    NodeId to = board->self;
    size_t start = 0;
    if (!stage_has_server(board->info.match.stage)) {
        if (datagram->size < FORWARD_BYTES || datagram->bytes[0] != LIVE_FORWARD ||
            datagram->bytes[1] >= board->info.match.players) {
            return;
        }
        *(is_hub(board) ? &to : &from) = datagram->bytes[1];
        start = FORWARD_BYTES;
    }
    if (from != to && datagram->size - start <= PACKET_MAX_BYTES) {
        network_send(board->trouble, from, to, datagram->bytes + start, datagram->size - start,
                     now_us);
    }
}

static NodeId identify_for_guest(Switchboard *board, const Datagram *datagram, Micros now_us) {
    if (!visit_hear(&board->visit, datagram)) {
        return directory_pass(&board->directory, datagram, now_us);
    }
    const bool is_list = board->info.match.stage == STAGE_MESH &&
                         directory_read(&board->directory, datagram, board->visit.knock.nonce);
    return is_list ? NO_NODE : hub_node(&board->info);
}

/* A guest knocks for as long as it stays, so its list is kept up to date. */
static void answer_knock(Switchboard *board, Datagram *answer, Micros now_us) {
    Knock knock;
    line_send(board->line, answer);
    if (board->info.match.stage == STAGE_MESH && knock_read(answer, &knock) &&
        knock.verdict == KNOCK_WELCOME) {
        directory_write(&board->door, knock.node, now_us, answer);
        line_send(board->line, answer);
    }
}

/* Returns NO_NODE for anything but a packet from a node of this match. */
static NodeId identify(Switchboard *board, Datagram *datagram, Micros now_us) {
    if (datagram->size == 0) {
        return NO_NODE;
    }
    if (!is_hub(board)) {
        return identify_for_guest(board, datagram, now_us);
    }
    if (door_answer(&board->door, datagram, now_us)) {
        answer_knock(board, datagram, now_us);
        return NO_NODE;
    }
    return door_pass(&board->door, datagram->other, now_us);
}

static void move_packets(Switchboard *board, Inbox *inbox) {
    const Micros now_us = switchboard_now_us(board);
    Datagram datagram;
    for (int taken = 0; taken < MAX_DATAGRAMS_AT_ONCE && line_receive(board->line, &datagram);
         taken++) {
        const NodeId from = identify(board, &datagram, now_us);
        if (from != NO_NODE) {
            take_packet(board, from, &datagram, now_us);
        }
    }
    const Arrival *packet = NULL;
    while ((packet = network_receive(board->trouble, now_us)) != NULL) {
        if (packet->to == board->self) {
            mailbox_add(inbox, run_address(&board->info, packet->from), packet->at_us,
                        packet->bytes, packet->size);
        } else {
            transmit(board, packet, now_us);
        }
    }
}

void switchboard_send(Switchboard *board, const Outbox *outbox) {
    const Micros now_us = switchboard_now_us(board);
    for (uint16_t i = 0; i < outbox->count; i++) {
        const Packet *packet = &outbox->packets[i];
        const NodeId to = run_node_at(&board->info, packet->address);
        if (to != NO_NODE && to != board->self) {
            network_send(board->trouble, board->self, to, packet->bytes, packet->size, now_us);
        }
    }
}

bool switchboard_work(Switchboard *board, Micros until_us, Inbox *inbox, Problem *problem) {
    move_packets(board, inbox);
    while (switchboard_now_us(board) < until_us) {
        line_wait(board->line, MILLISECOND); /* no longer, since a delayed packet may fall due */
        move_packets(board, inbox);
    }
    return line_tend(board->line, problem) &&
           (is_hub(board) || visit_tend(&board->visit, board->line, problem));
}
