#include "grader/labs/12-rollback/rollback_judges.h"

#include "base/integers.h"
#include "grader/referee/judges.h"
#include "netcode/stages/12-rollback/rollback_section.h"

enum {
    LEAST_SPEED_PERCENT = 99,
    MOST_LEAD_TICKS = 2,
    TICKS_PER_STALL = 4,
    COSMETIC_EVENT_MEMORY_TICKS = 32
};

#define LEVELLING_US (4 * SECOND)

static Tick shown_tick(const Review *review, NodeId node) {
    const View *view = &review_output(review, node)->view;
    return tick_at(view->tanks[nodes_from(view->shown, 0) % MAX_PLAYERS].when) * (view->shown != 0);
}

static Micros leaving_time(const Review *review, NodeId node) {
    const NodeConfig *node_config = &review->scenario->node_configs[node];
    return node_config->leave_us > 0  ? node_config->leave_us
           : node_config->stop_us > 0 ? node_config->stop_us
                                      : INT64_MAX;
}

static NodeSet still_playing(const Review *review) {
    NodeSet playing = 0;
    FOR_EACH_NODE (node, review_screens(review)) {
        playing |= review->frame->now_us < leaving_time(review, node) ? NODE(node) : 0;
    }
    return playing;
}

bool rollback_plays_at_once(Review *review) {
    const uint8_t delay = review->info->match.input_delay;
    int64_t frames = 0;
    while (review_next(review)) {
        frames++;
    }
    FOR_EACH_NODE (node, review_screens(review)) {
        const Tick shown = shown_tick(review, node);
        const int64_t due = frames * review->info->step_us / TICK_US;
        if (100 * (shown + INT64_C(1)) < LEAST_SPEED_PERCENT * due) {
            review_fail(review, node,
                        "had played %" PRIu32 " of %" PRId64 " ticks. The limit is %d%%.", shown,
                        due, LEAST_SPEED_PERCENT);
            if (shown <= ROLLBACK_WINDOW) {
                return review_because(review, "%s",
                                      shown == 0
                                          ? "rollback_advance never played a tick."
                                          : "No tick was confirmed, so the window never moved.");
            }
            return review_because(review, "On this network the window never fills. Guess instead "
                                          "of waiting, and rest only while really ahead.");
        }
    }
    const Figure figure = measures_get(review->measures, MEASURE_INPUT_DELAY);
    return (figure.known && figure.thousandths <= tick_time(delay) + MILLISECOND) ||
           review_fail_overall(review,
                               "Keys took %s ms to show. The limit is the input delay of %u ticks.",
                               in_ms(figure.thousandths).text, delay);
}

/* The world that a peer should show, given whose commands it `has` up to which tick. */
static World best_guess(const Review *review, NodeId node, const Tick has[ROLLBACK_PLAYERS]) {
    World world = truth_at(review->truth, 0, review->truth->played[node])->world;
    while (world.tick < shown_tick(review, node)) {
        TickInput input = {.present = players_first(review->info->match.players)};
        FOR_EACH_NODE (player, input.present) {
            const bool is_known = player == node || world.tick < has[player];
            const LoggedInput *press = input_log_at(&review->truth->presses[player],
                                                    is_known ? world.tick + 1 : has[player]);
            const Command command = press != NULL ? press->command : (Command){0};
            input.commands[player] = is_known ? command : command_held(command);
        }
        Events events;
        world_play(&world, &input, &events);
    }
    return world;
}

static bool shows_world(Review *review, NodeId node, const World *world) {
    const View *view = &review_output(review, node)->view;
    FOR_EACH_NODE (player, world->present) {
        char what[80];
        snprintf(what, sizeof what, "showed, at tick %" PRIu32 ", tank %u's", world->tick, player);
        review->finding.player = player;
        if (!fields_match(review, node, what, tank_fields, &view->tanks[player].tank,
                          &world->tanks[player])) {
            return review_because(review,
                                  "The second figure is from its confirmed tick %" PRIu32
                                  ", played on with every command that had "
                                  "come. A missing one is command_held of that player's newest, "
                                  "and each tick after a wrong guess must be played again.",
                                  review->truth->played[node]);
        }
    }
    return true;
}

static bool is_within_window(Review *review, NodeId node) {
    const int64_t beyond = (int64_t)shown_tick(review, node) - review->truth->played[node];
    if (beyond < 0 || beyond > ROLLBACK_WINDOW) {
        review_fail(review, node,
                    "showed tick %" PRIu32 ", and had confirmed tick %" PRIu32
                    ". The window is %d ticks.",
                    shown_tick(review, node), review->truth->played[node], ROLLBACK_WINDOW);
        return review_because(review, "At the edge of the window rollback_advance must return "
                                      "false. Beyond it there is no saved world to go back to.");
    }
    return true;
}

bool screens_are_the_best_guess(Review *review) {
    Tick has[ROLLBACK_PLAYERS][ROLLBACK_PLAYERS] = {{0}};
    const SeenPacket *packet = &review->packet;
    int64_t guessed = 0;
    while (review_next(review)) {
        while (review_next_received(review)) {
            if (review_is_received(review, PACKET_INPUTS)) {
                Tick *newest = &has[packet->node][packet->other];
                *newest = (Tick)int_max(*newest, packet->as.first + packet->as.count - 1);
            }
        }
        FOR_EACH_NODE (node, review_screens(review)) {
            if (!is_within_window(review, node)) {
                return false;
            }
            const World world = best_guess(review, node, has[node]);
            if (!shows_world(review, node, &world)) {
                return false;
            }
            guessed += world.tick > has[node][node == 0];
        }
    }
    return guessed > 0 ||
           review_fail_overall(review, "No screen ever ran ahead of the commands that had come.");
}

static bool explain_desync(Review *review, NodeId node, const JournalTick *entry,
                           const TruthTick *moment) {
    review_fail(review, node,
                "confirmed a world for tick %" PRIu32
                " that lockstep would not have reached with the same commands.",
                entry->tick);
    if (entry->input.present != moment->input.present) {
        return review_because(
            review,
            "The peers disagree on whether a player was still there. Take them out only after the "
            "last "
            "command that any peer has, and only once every other peer has sent its final inputs.");
    }
    const TruthTick *before = truth_at(review->truth, 0, entry->tick - 1);
    if (before != NULL && before->world.random != moment->world.random) {
        return review_because(review, "A tank spawned in that tick, which draws on the world's "
                                      "`random`. Going back must restore all of a World.");
    }
    return review_because(
        review, "Its commands for that tick were right, so the world that it started from was not. "
                "Restore all of the world from before the first wrong guess, and replay every tick "
                "after it.");
}

static bool journal_is_true(Review *review, NodeId node) {
    const Journal *journal = &review_output(review, node)->journal;
    for (const JournalTick *entry = journal->ticks; entry < journal->ticks + journal->tick_count;
         entry++) {
        const TruthTick *moment = truth_at(review->truth, 0, entry->tick);
        if (moment != NULL && entry->world != world_hash(&moment->world)) {
            return explain_desync(review, node, entry, moment);
        }
        FOR_EACH_NODE (missing, review->info->nodes & ~(NodeSet)entry->input.present) {
            if (review->frame->now_us < leaving_time(review, missing)) {
                return review_fail(review, node,
                                   "took player %u out of tick %" PRIu32
                                   ", though they were still playing.",
                                   missing, entry->tick);
            }
        }
    }
    return true;
}

bool confirmed_worlds_agree(Review *review) {
    Tick shown[ROLLBACK_PLAYERS] = {0};
    Micros idle_us[ROLLBACK_PLAYERS] = {0}; /* when it last stood still by choice */
    int32_t idled[ROLLBACK_PLAYERS] = {0};
    while (review_next(review)) {
        FOR_EACH_NODE (node, still_playing(review)) {
            if (!journal_is_true(review, node) || !is_within_window(review, node)) {
                return false;
            }
            const Tick tick = shown_tick(review, node);
            if (tick == shown[node] && tick - review->truth->played[node] < ROLLBACK_WINDOW) {
                /* One more is let off, since a frame can fall between two ticks. */
                idled[node] =
                    review->frame->now_us - idle_us[node] < (TICKS_PER_STALL - 1) * TICK_US
                        ? idled[node] + 1
                        : 0;
                idle_us[node] = review->frame->now_us;
            }
            if (idled[node] > 2) {
                review_fail(review, node,
                            "kept standing still, only %" PRIu32 " ticks beyond its confirmed one.",
                            tick - review->truth->played[node]);
                return review_because(
                    review,
                    "It must use all %d ticks of the window, and rest at most once in %d ticks.",
                    ROLLBACK_WINDOW, TICKS_PER_STALL);
            }
            shown[node] = tick;
        }
    }
    FOR_EACH_NODE (node, still_playing(review)) {
        if (review->frame->now_us - truth_now(review->truth, 0)->at_us > SECOND) {
            return review_fail(review, node,
                               "had been waiting to confirm tick %" PRIu32 " since %s s.",
                               review->truth->played[node] + 1,
                               in_seconds(truth_now(review->truth, 0)->at_us).text);
        }
    }
    return true;
}

bool respawns_are_replayed(Review *review) {
    int64_t kills = 0;
    FOR_EACH_NODE (node, review->info->nodes) {
        kills += review->measures->kills[node];
    }
    return confirmed_worlds_agree(review) &&
           (kills > 0 ||
            review_fail_overall(review,
                                "No tank was destroyed, though all were shooting at each other."));
}

bool window_is_reached(Review *review) {
    while (review_next(review)) {
        FOR_EACH_NODE (node, review_screens(review)) {
            if (shown_tick(review, node) - review->truth->played[node] == ROLLBACK_WINDOW) {
                return true;
            }
        }
    }
    return review_fail_overall(review, "No screen ever got to the edge of its window.");
}

/* The cosmetic events that one screen has played of one tick. */
typedef struct {
    Tick tick;
    Events events;
} PlayedEvents;

static bool has_heard(const PlayedEvents *heard, Tick tick, const Event *event) {
    for (uint32_t i = 0; heard->tick == tick && i < heard->events.count; i++) {
        const Event *other = &heard->events.list[i];
        if (other->kind == event->kind && other->player == event->player &&
            other->other == event->other) {
            return true;
        }
    }
    return false;
}

static const char *cosmetic_event_name(const Event *event) {
    return event->kind == EVENT_SHOT ? "shot" : event->kind == EVENT_BLAST ? "blast" : "hit";
}

static bool play_cosmetic_events(Review *review, NodeId node,
                                 PlayedEvents ring[COSMETIC_EVENT_MEMORY_TICKS]) {
    const CosmeticEvents *cosmetic_events = rollback_output(review_output(review, node));
    for (const CosmeticEvent *cosmetic_event = cosmetic_events->list;
         cosmetic_event < cosmetic_events->list + cosmetic_events->count; cosmetic_event++) {
        PlayedEvents *heard = &ring[cosmetic_event->tick % COSMETIC_EVENT_MEMORY_TICKS];
        if (!event_is_cosmetic(&cosmetic_event->event)) {
            review_fail(review, node,
                        "played a game event of tick %" PRIu32 " as a cosmetic event.",
                        cosmetic_event->tick);
            return review_because(review, "A kill may yet be taken back, so it waits for its tick "
                                          "to be confirmed. Ask event_is_cosmetic.");
        }
        if (has_heard(heard, cosmetic_event->tick, &cosmetic_event->event)) {
            review_fail(review, node,
                        "played player %u's %s of tick %" PRIu32 " for a second time.",
                        cosmetic_event->event.player, cosmetic_event_name(&cosmetic_event->event),
                        cosmetic_event->tick);
            return review_because(review,
                                  "A replay makes the same events again, perhaps in another place. "
                                  "Remember what each tick has played, in all of its pasts.");
        }
        heard->events.count = heard->tick == cosmetic_event->tick ? heard->events.count : 0;
        heard->tick = cosmetic_event->tick;
        events_add(&heard->events, cosmetic_event->event);
    }
    return true;
}

static bool has_missed_none(Review *review, NodeId node,
                            const PlayedEvents ring[COSMETIC_EVENT_MEMORY_TICKS],
                            int64_t *cosmetic_events) {
    const Journal *journal = &review_output(review, node)->journal;
    for (const JournalTick *entry = journal->ticks; entry < journal->ticks + journal->tick_count;
         entry++) {
        const TruthTick *before = truth_at(review->truth, 0, entry->tick - 1);
        const TruthTick *moment = truth_at(review->truth, 0, entry->tick);
        Events events = {0};
        if (before != NULL && moment != NULL) {
            World world = before->world;
            world_step(&world, &moment->input, &events);
        }
        for (const Event *event = events.list; event < events.list + events.count; event++) {
            *cosmetic_events += event_is_cosmetic(event);
            if (event_is_cosmetic(event) &&
                !has_heard(&ring[entry->tick % COSMETIC_EVENT_MEMORY_TICKS], entry->tick, event)) {
                review_fail(review, node,
                            "confirmed tick %" PRIu32
                            ", and had never played player %u's %s in it.",
                            entry->tick, event->player, cosmetic_event_name(event));
                return review_because(review, "A guess never fires, so another player's shot first "
                                              "happens in a replay. A replay cannot be silent.");
            }
        }
    }
    return true;
}

/* A cosmetic event is played when it is first seen, and not kept back until its tick is sure. */
static bool own_shot_is_prompt(Review *review, NodeId node,
                               const PlayedEvents ring[COSMETIC_EVENT_MEMORY_TICKS],
                               uint8_t *shots) {
    const Tank *tank = &review_output(review, node)->view.tanks[node].tank;
    const Tick tick = shown_tick(review, node);
    const Event shot = {EVENT_SHOT, node, tank->weapon, {0}};
    const LoggedInput *press = input_log_at(&review->truth->presses[node], tick);
    const bool has_fired = tank->shots == (uint8_t)(*shots + 1) && press != NULL &&
                           press->command.fire && tank_is_alive(tank);
    *shots = tank->shots;
    if (has_fired && !has_heard(&ring[tick % COSMETIC_EVENT_MEMORY_TICKS], tick, &shot)) {
        review_fail(review, node, "fired at tick %" PRIu32 " with no flash.", tick);
        return review_because(
            review, "rollback_advance plays the cosmetic events of the tick that it plays.");
    }
    return true;
}

bool cosmetic_events_play_once(Review *review) {
    PlayedEvents rings[ROLLBACK_PLAYERS][COSMETIC_EVENT_MEMORY_TICKS] = {0};
    uint8_t shots[ROLLBACK_PLAYERS] = {0};
    int64_t cosmetic_events = 0;
    while (review_next(review)) {
        FOR_EACH_NODE (node, review_screens(review)) {
            if (!play_cosmetic_events(review, node, rings[node]) ||
                !own_shot_is_prompt(review, node, rings[node], &shots[node]) ||
                !has_missed_none(review, node, rings[node], &cosmetic_events)) {
                return false;
            }
        }
    }
    return cosmetic_events > 0 || review_fail_overall(review, "No shot was ever confirmed.");
}

static Micros level_from(const Review *review) {
    Micros last_us = 0;
    FOR_EACH_NODE (node, review->info->nodes) {
        const NodeConfig *node_config = &review->scenario->node_configs[node];
        last_us = int_max(last_us, int_max(node_config->start_us,
                                           node_config->pause.at_us + node_config->pause.for_us));
    }
    return last_us + LEVELLING_US;
}

bool clocks_are_level(Review *review) {
    int64_t sums[ROLLBACK_PLAYERS] = {0};
    int64_t frames = 0;
    while (review_next(review)) {
        FOR_EACH_NODE (node,
                       review->frame->now_us >= level_from(review) ? review_screens(review) : 0) {
            sums[node] += shown_tick(review, node);
        }
        frames += review->frame->now_us >= level_from(review);
    }
    FOR_EACH_NODE (node, review->info->nodes) {
        FOR_EACH_NODE (other, review->info->nodes) {
            if (sums[node] - sums[other] > MOST_LEAD_TICKS * frames) {
                review_fail(review, node,
                            "had been running %s ticks ahead of player %u, and so did most of the "
                            "rolling back. The limit is %d.",
                            decimal(sums[node] - sums[other], frames, 1).text, other,
                            MOST_LEAD_TICKS);
                return review_because(review,
                                      "The one who is ahead must stall. Its lead is half of "
                                      "the difference between its own `ahead` and theirs.");
            }
        }
    }
    return true;
}

bool leaver_is_outlived(Review *review) {
    if (!confirmed_worlds_agree(review)) {
        return review_because(review, "Once all who remain have said that a player has "
                                      "disconnected, ticks go on without them.");
    }
    const PlayerSet present = truth_now(review->truth, 0)->world.present;
    FOR_EACH_NODE (leaver, present & ~still_playing(review)) {
        return review_fail_overall(
            review, "Player %u had left, and their tank was still in the world.", leaver);
    }
    return true;
}
