#include "sim/live/switchboard.h"

#include "net/real/clock.h"
#include "net/real/key_server.h"
#include "net/real/relay_format.h"
#include "sim/live/peer_links.h"
#include "sim/live/visit.h"

#include <stdlib.h>
#include <string.h>

/* However fast garbage comes, the game gets its turn. */
enum { MAX_DATAGRAMS_AT_ONCE = 1024 };
enum { FORWARD_BYTES = 2 };

_Static_assert(PACKET_MAX_BYTES + FORWARD_BYTES + CIPHER_OVERHEAD_BYTES <= LETTER_MAX_BYTES,
               "the largest packet fits a datagram, inside every envelope");

struct Switchboard {
    Line *line;
    Network *trouble; /* every packet crosses this too */
    Micros origin_us;
    RunInfo info;
    NodeId self;
    char invitation[352];

    /* A hub's. */
    KeyServer keys;
    Door door;

    /* A guest's. */
    Visit visit;
    PeerLinks peers;
};

static bool is_hub(const Switchboard *board) {
    return board->self == hub_node(&board->info);
}

static void write_invitation(Switchboard *board, const JoinCode *code) {
    const char *where = line_invitation(board->line);
    if (join_code_is_set(code)) {
        snprintf(board->invitation, sizeof board->invitation, "%s --code %.4s-%.4s", where,
                 code->text, code->text + JOIN_CODE_LETTERS / 2);
    } else {
        snprintf(board->invitation, sizeof board->invitation, "%s", where);
    }
}

static bool join_hub(Switchboard *board, const SwitchboardPlan *plan, Problem *problem) {
    if (!visit_begin(&board->visit, board->line, &plan->code, plan->wanted_stage, problem)) {
        visit_end(&board->visit, board->line);
        return false;
    }
    board->info = board->visit.info;
    board->self = board->visit.node;
    board->peers.self = board->self;
    board->peers.hub_is_loopback = host_is_loopback(line_joined(board->line).host);
    write_invitation(board, &plan->code);
    return true;
}

static void become_hub(Switchboard *board, const SwitchboardPlan *plan) {
    const bool makes_code = !plan->is_open && !join_code_is_set(&plan->code);
    const JoinCode code = makes_code ? join_code_make(secret_random()) : plan->code;
    board->info = scenario_info(plan->scenario, plan->seed);
    board->self = hub_node(&board->info);
    board->info.nodes = hub_guests(&board->info) | NODE(board->self);
    board->door = door_make(&board->info);
    key_server_init(&board->keys, code);
    write_invitation(board, &code);
}

static void destroy(Switchboard *board) {
    line_close(board->line);
    network_destroy(board->trouble);
    free(board);
}

Switchboard *switchboard_open(const SwitchboardPlan *plan, Problem *problem) {
    Switchboard *board = calloc(1, sizeof *board);
    if (board == NULL) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    board->trouble = scenario_network(plan->scenario, plan->seed, problem);
    board->line = board->trouble != NULL ? line_open(&plan->line, problem) : NULL;
    if (board->line == NULL || (plan->line.join != NULL && !join_hub(board, plan, problem))) {
        destroy(board);
        return NULL;
    }
    if (plan->line.join == NULL) {
        become_hub(board, plan);
    }
    line_report_to(board->line, plan->log);
    board->origin_us = clock_now_us();
    return board;
}

const RunInfo *switchboard_info(const Switchboard *board) {
    return &board->info;
}

NodeId switchboard_self(const Switchboard *board) {
    return board->self;
}

const char *switchboard_invitation(const Switchboard *board) {
    return board->invitation;
}

Micros switchboard_now_us(const Switchboard *board) {
    return clock_now_us() - board->origin_us;
}

static void send_to_guest(Switchboard *board, Datagram *datagram) {
    if (key_server_protect(&board->keys, datagram)) {
        line_send(board->line, datagram);
    }
}

/* In an envelope a guest names the receiver, and the hub names the sender. So no guest can speak
 * for another. */
static void transmit(Switchboard *board, const Arrival *packet, Micros now_us) {
    Datagram datagram;
    datagram.size = 0;
    if (!stage_has_server(board->info.match.stage)) {
        datagram.bytes[datagram.size++] = LIVE_FORWARD;
        datagram.bytes[datagram.size++] = is_hub(board) ? packet->from : packet->to;
    }
    memcpy(datagram.bytes + datagram.size, packet->bytes, packet->size);
    datagram.size += packet->size;

    if (is_hub(board)) {
        if (door_locate(&board->door, packet->to, now_us, &datagram.other)) {
            send_to_guest(board, &datagram);
        }
    } else if (board->info.match.stage != STAGE_MESH || packet->to == hub_node(&board->info)) {
        visit_send(&board->visit, board->line, &datagram);
    } else if (peer_links_protect(&board->peers, packet->to, now_us, &datagram)) {
        line_send(board->line, &datagram);
    }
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
    } else if (datagram->bytes[0] >= LIVE_KNOCK) {
        return; /* these types are the handshake's, and never lab code's */
    }
    if (from != to && datagram->size - start <= PACKET_MAX_BYTES) {
        network_send(board->trouble, from, to, datagram->bytes + start, datagram->size - start,
                     now_us);
    }
}

static NodeId identify_peer(Switchboard *board, Datagram *datagram, Micros now_us) {
    NodeId from = NO_NODE;
    const PeerInputKind kind = peer_links_receive(&board->peers, datagram, now_us, &from);
    if (kind == PEER_INPUT_ANSWERED) {
        line_send(board->line, datagram);
    }
    return kind == PEER_INPUT_MOTION ? from : NO_NODE;
}

static NodeId identify_for_guest(Switchboard *board, Datagram *datagram, Micros now_us) {
    if (!visit_hear(&board->visit, datagram)) {
        return identify_peer(board, datagram, now_us);
    }
    Directory directory;
    if (board->info.match.stage == STAGE_MESH &&
        directory_read(&directory, datagram, board->visit.knock.nonce)) {
        peer_links_update(&board->peers, &directory);
        return NO_NODE;
    }
    return hub_node(&board->info);
}

/* A guest knocks for as long as it stays, so its list is kept up to date. */
static void answer_knock(Switchboard *board, Datagram *datagram, Micros now_us) {
    Knock answer;
    const bool is_in = knock_read(datagram, &answer) && answer.verdict == KNOCK_WELCOME;
    send_to_guest(board, datagram);
    if (is_in && board->info.match.stage == STAGE_MESH &&
        board->door.guests[answer.node].revision >= KNOCK_REVISION) {
        const Directory directory = directory_make(&board->door, answer.node, now_us);
        directory_write(&directory, answer.nonce, datagram);
        send_to_guest(board, datagram);
    }
}

static NodeId identify_for_hub(Switchboard *board, Datagram *datagram, Micros now_us) {
    const KeyInput input = key_server_receive(&board->keys, datagram, now_us);
    if (input == KEY_INPUT_ANSWERED || (input == KEY_INPUT_STRANGER && door_refuse(datagram))) {
        line_send(board->line, datagram);
    }
    if (input != KEY_INPUT_TRUSTED) {
        return NO_NODE;
    }
    if (door_answer(&board->door, datagram, now_us)) {
        answer_knock(board, datagram, now_us);
        return NO_NODE;
    }
    if (door_take_leave(&board->door, datagram, now_us)) {
        key_server_forget(&board->keys, datagram->other);
        return NO_NODE;
    }
    return door_pass(&board->door, datagram->other, now_us);
}

/* Returns NO_NODE for anything that is not from a node of this match. Leaves the rest plain. */
static NodeId identify(Switchboard *board, Datagram *datagram, Micros now_us) {
    if (datagram->size == 0) {
        return NO_NODE;
    }
    return (is_hub(board) ? identify_for_hub : identify_for_guest)(board, datagram, now_us);
}

static void challenge_peers(Switchboard *board, Micros now_us) {
    Datagram challenge;
    for (NodeId node = 0; node < MAX_PLAYERS; node++) {
        if (peer_links_challenge(&board->peers, node, now_us, &challenge)) {
            line_send(board->line, &challenge);
        }
    }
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
    challenge_peers(board, now_us);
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

/* What --network is still delaying includes lab code's goodbye, so it is sent early. */
static void send_delayed_packets(Switchboard *board, Micros now_us) {
    const Arrival *packet = NULL;
    while ((packet = network_receive(board->trouble, now_us + TIMEOUT_US)) != NULL) {
        if (packet->to != board->self) {
            transmit(board, packet, now_us);
        }
    }
}

static void tell_guests_hub_left(Switchboard *board, Micros now_us) {
    Datagram datagram;
    for (int copy = 0; copy < LEAVE_COPIES; copy++) {
        FOR_EACH_NODE (node, hub_guests(&board->info)) {
            if (door_write_hub_left(&board->door, node, now_us, &datagram)) {
                send_to_guest(board, &datagram);
            }
        }
    }
}

void switchboard_close(Switchboard *board) {
    if (board == NULL) {
        return;
    }
    const Micros now_us = switchboard_now_us(board);
    send_delayed_packets(board, now_us);
    if (is_hub(board)) {
        tell_guests_hub_left(board, now_us);
    } else {
        visit_end(&board->visit, board->line);
    }
    destroy(board);
}
