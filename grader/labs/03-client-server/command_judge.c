#include "grader/labs/03-client-server/command_judge.h"

#include "grader/referee/judges.h"

#include <string.h>

enum { MOST_CLIENTS = 4, MOST_WAITING = 2 * MEMORY_TICKS };

/* The part of the handout in which input acks are written. */
enum { ACK_PART = 4 };

/* The commands that one client has got through to the server. */
typedef struct {
    struct {
        Tick tick;
        Command command;
    } waiting[MOST_WAITING];
    size_t count;
    Tick used;    /* the newest that has been used up */
    Command keys; /* and its keys */
    uint32_t gap; /* ticks since then */
    InputAck acknowledgement;
    Tick furthest;        /* the highest tick that it has claimed, of those beyond the horizon */
    bool reached_horizon; /* it has sent a command that was exactly that early */
    bool mixed;           /* it has sent an illegal command in a batch with others */
    bool was_full;        /* its last batch had MAX_BATCH commands */
    uint32_t applied;
} CommandQueue;

static void add_command(CommandQueue *queue, const StampedCommand *stamped, Tick next_tick) {
    const int64_t early = (int64_t)stamped->tick - next_tick;
    queue->reached_horizon |= early == COMMAND_HORIZON;
    if (early > COMMAND_HORIZON) {
        queue->furthest = (Tick)int_max(queue->furthest, stamped->tick);
        return;
    }
    for (size_t i = 0; i < queue->count; i++) {
        if (queue->waiting[i].tick == stamped->tick) {
            return;
        }
    }
    if (!command_is_legal(stamped->command) || stamped->tick <= queue->used ||
        queue->count == MOST_WAITING) {
        return;
    }
    queue->waiting[queue->count].tick = stamped->tick;
    queue->waiting[queue->count++].command = stamped->command;
    if (stamped->tick > queue->acknowledgement.newest) {
        queue->acknowledgement =
            (InputAck){stamped->tick, (int8_t)int_clamp(early, INT8_MIN, INT8_MAX)};
    }
}

static void take_in(const Review *review, CommandQueue queue[MOST_CLIENTS]) {
    const SeenPacket *packet = &review->packet;
    if (packet->node != SERVER_NODE || !review_is_received(review, PACKET_DATA) ||
        packet->as.count > MAX_BATCH) {
        return;
    }
    const Tick next_tick =
        review->truth->played[SERVER_NODE] + 1 - (Tick)review->truth->fresh_count;
    queue[packet->other].was_full = packet->as.count == MAX_BATCH;
    for (uint8_t i = 0; i < packet->as.count; i++) {
        const StampedCommand *stamped = &packet->as.commands[i];
        queue[packet->other].mixed |= packet->as.count > 1 && !command_is_legal(stamped->command);
        add_command(&queue[packet->other], stamped, next_tick);
    }
}

/* What a tick calls for. `tick` is 0 for a repeat. */
typedef struct {
    Tick tick;
    Command command;
    uint32_t due_count;
} Choice;

static Choice choose(CommandQueue *queue, Tick tick) {
    Choice choice = {.command = command_held(queue->keys)};
    size_t kept = 0;
    for (size_t i = 0; i < queue->count; i++) {
        const Tick stamp = queue->waiting[i].tick;
        const Command command = queue->waiting[i].command;
        if (stamp > tick) {
            queue->waiting[kept++] = queue->waiting[i];
            continue;
        }
        const bool is_better = choice.command.fire ? command.fire && stamp < choice.tick
                                                   : command.fire || stamp > choice.tick;
        choice = (Choice){is_better ? stamp : choice.tick, is_better ? command : choice.command,
                          choice.due_count + 1};
        if (stamp > queue->used) {
            queue->used = stamp;
            queue->keys = command;
        }
    }
    queue->count = kept;
    queue->gap = choice.tick == 0 ? queue->gap + 1 : 0;
    queue->applied += choice.tick != 0;
    return choice;
}

static bool explain_horizon(Review *review) {
    return review_because(
        review,
        "That client is right at the horizon. A command exactly COMMAND_HORIZON early is kept, and "
        "one further is not, so %d ticks can be waiting at once.",
        COMMAND_HORIZON + 1);
}

static bool explain_repeat(Review *review, NodeId node, Tick tick, const CommandQueue *queue,
                           Command applied) {
    if (applied.fire && command_equal(applied, queue->keys)) {
        review_fail(review, SERVER_NODE,
                    "had no new command from %s for tick %" PRIu32
                    ", and pulled their trigger again.",
                    review_name(review, node).text, tick);
        return review_because(review,
                              "Repeat the last keys as command_held gives them, without the shot.");
    }
    review_fail(review, SERVER_NODE,
                "had no new command from %s for tick %" PRIu32
                ", and did not repeat their last keys.",
                review_name(review, node).text, tick);
    if (queue->reached_horizon) {
        return explain_horizon(review);
    }
    if (applied.drive == 0) {
        return review_because(
            review, "The tank would stutter at every lost packet. Most keys stay down for many "
                    "ticks, so repeat the last with command_held, for HOLD_TICKS or more.");
    }
    const LoggedInput *press = input_log_find(&review->truth->presses[node], applied);
    return press != NULL &&
           review_because(review,
                          "It applied the command for tick %" PRIu32
                          ", but the newest used up is for tick %" PRIu32
                          ". Repeat that one, and drop it and every older one if they come again.",
                          press->stamp, queue->used);
}

static bool explain_choice(Review *review, NodeId node, Tick tick, const CommandQueue *queue,
                           Choice choice, Command applied) {
    const LoggedInput *press = input_log_find(&review->truth->presses[node], applied);
    review_fail(review, SERVER_NODE,
                "played tick %" PRIu32 " without %s's command for tick %" PRIu32
                ", which had come%s.",
                tick, review_name(review, node).text, choice.tick,
                choice.command.fire ? " and fired a shot" : "");
    if (queue->reached_horizon) {
        return explain_horizon(review);
    }
    if (queue->mixed) {
        return review_because(
            review,
            "It came in a batch with an illegal command. Drop only that one, and keep the rest.%s",
            queue->was_full ? " And that batch had MAX_BATCH commands, which is allowed." : "");
    }
    if (queue->furthest > 0) {
        return review_because(review,
                              "That client had also sent a command for tick %" PRIu32
                              ". One beyond "
                              "COMMAND_HORIZON must be dropped, and leave no trace.",
                              queue->furthest);
    }
    if (choice.command.fire && choice.due_count > 1 && press != NULL &&
        press->stamp > choice.tick) {
        return review_because(review,
                              "%" PRIu32
                              " commands came in a bunch, and a newer one replaced the one that "
                              "fired. The player's tap was lost.",
                              choice.due_count);
    }
    if (press != NULL && press->stamp < choice.tick && choice.due_count > 1) {
        return review_because(review,
                              "It applied the one for tick %" PRIu32
                              ". Late commands must not queue up: "
                              "use up all that are due, or the delay never goes away.",
                              press->stamp);
    }
    if (press != NULL && press->stamp < choice.tick && press->command.fire) {
        return review_because(review,
                              "It applied the one for tick %" PRIu32
                              ", which was used up already. Drop that if it comes again.",
                              press->stamp);
    }
    if (choice.tick == tick) {
        return review_because(
            review, "Several commands can be waiting at once. Keep each until its own tick.");
    }
    return review_because(review, "A command that is late is applied at the next tick.");
}

static bool tick_is_right(Review *review, const TruthTick *moment,
                          CommandQueue queue[MOST_CLIENTS]) {
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        const NodeId node = moment->nodes[player];
        if (node >= MOST_CLIENTS) {
            continue;
        }
        const Choice choice = choose(&queue[node], moment->world.tick);
        const Command applied = moment->input.commands[player];
        const bool may_differ =
            choice.tick == 0 && queue[node].gap > HOLD_TICKS && applied.drive == 0;
        if (!command_equal(applied, choice.command) && !may_differ) {
            review->finding.player = player;
            return choice.tick == 0
                       ? explain_repeat(review, node, moment->world.tick, &queue[node], applied)
                       : explain_choice(review, node, moment->world.tick, &queue[node], choice,
                                        applied);
        }
    }
    return true;
}

bool server_applies_the_right_commands(Review *review) {
    CommandQueue queue[MOST_CLIENTS];
    memset(queue, 0, sizeof queue);
    while (review_next(review)) {
        while (review_next_packet(review)) {
            take_in(review, queue);
        }
        for (size_t i = 0; i < review->truth->fresh_count; i++) {
            if (!tick_is_right(review, review->truth->fresh[i].moment, queue)) {
                return false;
            }
        }
    }
    FOR_EACH_NODE (node, run_players(review->info)) {
        if (queue[node].applied < TICKS_PER_SECOND) {
            return review_fail_overall(
                review, "Hardly any of %s's commands were played: it never got into the game.",
                review_name(review, node).text);
        }
    }
    return true;
}

static bool ack_is_right(Review *review, InputAck expected) {
    const SeenPacket *packet = &review->packet;
    const InputAck sent = packet->as.snapshot.acknowledgement;
    if (sent.newest == expected.newest && (sent.early == expected.early || expected.newest == 0)) {
        return true;
    }
    review_fail(review, SERVER_NODE,
                "told %s that its newest command was for tick %" PRIu32 ", and %d ticks early. "
                "It was for tick %" PRIu32 ", and %d early.",
                review_name(review, packet->other).text, sent.newest, sent.early, expected.newest,
                expected.early);
    review->finding.part = ACK_PART;
    if (sent.newest == expected.newest && expected.early == INT8_MIN) {
        return review_because(review, "It was later than 8 bits can say. Clamp it; a cast wraps.");
    }
    return review_because(
        review,
        "See CommandReceipt in netcode/authority.h. A copy that comes later changes nothing.");
}

bool server_reports_how_early(Review *review) {
    CommandQueue queue[MOST_CLIENTS];
    memset(queue, 0, sizeof queue);
    const SeenPacket *packet = &review->packet;
    while (review_next(review)) {
        while (review_next_packet(review)) {
            take_in(review, queue);
            if (packet->node == SERVER_NODE && review_is_sent(review, PACKET_DATA) &&
                packet->as.head.has_body && packet->other < MOST_CLIENTS &&
                !ack_is_right(review, queue[packet->other].acknowledgement)) {
                return false;
            }
        }
        for (NodeId node = 0; node < MOST_CLIENTS && review->truth->fresh_count > 0; node++) {
            choose(&queue[node], review->truth->played[SERVER_NODE]);
        }
    }
    return true;
}
