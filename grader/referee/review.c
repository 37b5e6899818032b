#include "grader/referee/review.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void start(Review *review, Playback *playback) {
    review->playback = playback;
    review->info = &playback->info;
    review->frame = &playback->frame;
    review->finding = (Finding){.node = NO_NODE, .player = NO_PLAYER};
    review->have_drawn = 0;
    review->has_ended = false;
    review->next_node = 0;
    review->next_packet = 0;
    review->current_packet = (PacketMark){0};
    memset(review->first_drawn_us, 0, sizeof review->first_drawn_us);
}

Review *review_open(FILE *recording, const Scenario *scenario, const Measures *measures,
                    Problem *problem) {
    Playback *playback = playback_open(recording, problem);
    if (playback == NULL) {
        return NULL;
    }
    Review *review = calloc(1, sizeof *review);
    Truth *truth = truth_create(&playback->info);
    if (review == NULL || truth == NULL) {
        free(review);
        truth_destroy(truth);
        playback_close(playback);
        problem_set(problem, "out of memory");
        return NULL;
    }
    review->scenario = scenario;
    review->measures = measures;
    review->truth = truth;
    start(review, playback);
    if (!scenario_layout(scenario, &review->layout, problem)) {
        review_close(review);
        return NULL;
    }
    review->link = *layout_link(&review->layout, 0, SERVER_NODE, 0);
    return review;
}

bool review_restart(Review *review, Problem *problem) {
    if (review->frame->now_us < 0) {
        return true;
    }
    rewind(review->playback->file);
    Playback *playback = playback_open(review->playback->file, problem);
    if (playback == NULL) {
        return false;
    }
    playback_close(review->playback);
    start(review, playback);
    return truth_restart(review->truth) || problem_set(problem, "out of memory");
}

void review_close(Review *review) {
    truth_destroy(review->truth);
    playback_close(review->playback);
    free(review);
}

bool review_next(Review *review) {
    if (!playback_next(review->playback)) {
        review->has_ended = true;
        return false;
    }
    truth_observe(review->truth, review->frame);
    review->next_node = nodes_from(review->frame->stepped, 0);
    review->next_packet = 0;
    review->current_packet = (PacketMark){0};
    FOR_EACH_NODE (node, review_screens(review) & ~review->have_drawn) {
        if (view_own_tank(&review_output(review, node)->view) != NULL) {
            review->have_drawn |= NODE(node);
            review->first_drawn_us[node] = review->frame->now_us;
        }
    }
    return true;
}

static void dissect_current(Review *review, const Packet *packet, bool outgoing) {
    SeenPacket *seen_packet = &review->packet;
    seen_packet->node = review->next_node;
    seen_packet->other = run_node_at(review->info, packet->address);
    seen_packet->outgoing = outgoing;
    seen_packet->raw = packet;
    const bool from_server =
        (outgoing ? seen_packet->node : seen_packet->other) == run_server(review->info);
    seen_packet->well_formed = dissect(packet, from_server, &seen_packet->as, &seen_packet->flaw);
}

static bool next_packet(Review *review, bool sent_too) {
    while (review->next_node != NO_NODE) {
        const Inbox *inbox = &review->frame->nodes[review->next_node].input.inbox;
        const Outbox *outbox = &review_output(review, review->next_node)->outbox;
        const uint32_t index = review->next_packet++;
        if (index < inbox->count) {
            dissect_current(review, &inbox->packets[index], false);
            review->current_packet = (PacketMark){MAILBOX_IN, (uint16_t)index};
            return true;
        }
        if (sent_too && index - inbox->count < outbox->count) {
            dissect_current(review, &outbox->packets[index - inbox->count], true);
            review->current_packet = (PacketMark){MAILBOX_OUT, (uint16_t)(index - inbox->count)};
            return true;
        }
        review->next_node = nodes_from(review->frame->stepped, review->next_node + 1);
        review->next_packet = 0;
    }
    review->current_packet = (PacketMark){0};
    return false;
}

void review_go_to(Review *review, Micros at_us) {
    while (review->frame->now_us < at_us && review_next(review)) {
    }
}

bool review_next_packet(Review *review) {
    return next_packet(review, true);
}

bool review_next_received(Review *review) {
    return next_packet(review, false);
}

static bool is_of_type(const SeenPacket *packet, uint8_t type) {
    return packet->well_formed && packet->other != NO_NODE && packet->as.type == type;
}

bool review_is_sent(const Review *review, uint8_t type) {
    return review->packet.outgoing && is_of_type(&review->packet, type);
}

bool review_is_received(const Review *review, uint8_t type) {
    return !review->packet.outgoing && is_of_type(&review->packet, type);
}

NodeSet review_students(const Review *review) {
    return review->frame->stepped & ~review->info->scripted_peers;
}

NodeSet review_screens(const Review *review) {
    return review_students(review) & run_players(review->info);
}

const PeerOutput *review_output(const Review *review, NodeId node) {
    return &review->frame->nodes[node].output;
}

static void append(Problem *words, const char *format, va_list arguments) {
    const size_t used = strlen(words->text);
    vsnprintf(words->text + used, sizeof words->text - used, format, arguments);
}

bool review_fail(Review *review, NodeId node, const char *format, ...) {
    Finding *finding = &review->finding;
    finding->kind = FINDING_AT_A_MOMENT;
    finding->is_final = review->has_ended;
    finding->rule = hash_text(HASH_START, format);
    finding->has_moment = true;
    finding->packet = review->packet.node == node ? review->current_packet : (PacketMark){0};
    finding->at_us = review->frame->now_us;
    finding->node = node;
    problem_set(&finding->saw, "At %s s, %s ", in_seconds(finding->at_us).text,
                review_name(review, node).text);
    va_list arguments;
    va_start(arguments, format);
    append(&finding->saw, format, arguments);
    va_end(arguments);
    return false;
}

static void fail_without_moment(Review *review, FindingKind kind, const char *format,
                                va_list arguments) {
    Finding *finding = &review->finding;
    finding->kind = kind;
    finding->is_final = true;
    finding->rule = hash_text(HASH_START, format);
    finding->at_us = int_max(
        review->measures != NULL ? review->measures->elapsed_us - review->info->step_us : 0, 0);
    finding->player = NO_PLAYER;
    append(&finding->saw, format, arguments);
}

bool review_fail_untested(Review *review, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail_without_moment(review, FINDING_UNTESTED, format, arguments);
    va_end(arguments);
    return false;
}

bool review_fail_overall(Review *review, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail_without_moment(review, FINDING_OVERALL, format, arguments);
    va_end(arguments);
    return false;
}

void review_note_instance(const Review *review, WorstInstance *worst, int64_t size, NodeId node,
                          PlayerId player) {
    if (size > worst->size) {
        *worst = (WorstInstance){size, review->frame->now_us, node, player};
    }
}

bool review_show_worst(Review *review, WorstInstance worst, const char *format, ...) {
    if (worst.size == 0) {
        return false;
    }
    Finding *finding = &review->finding;
    finding->has_moment = true;
    finding->at_us = worst.at_us;
    finding->node = worst.node;
    finding->player = worst.player;
    const Problem overall = finding->saw;
    problem_set(&finding->saw, "%.700s The worst was at %s s, when %s ", overall.text,
                in_seconds(worst.at_us).text, review_name(review, worst.node).text);
    va_list arguments;
    va_start(arguments, format);
    append(&finding->saw, format, arguments);
    va_end(arguments);
    return false;
}

static void add_cause(Finding *finding, bool is_guess, const char *format, va_list arguments) {
    if (finding->cause.text[0] == '\0') {
        append(&finding->cause, format, arguments);
        finding->is_guess = is_guess;
    }
}

bool review_because(Review *review, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_cause(&review->finding, false, format, arguments);
    va_end(arguments);
    return false;
}

bool review_maybe_because(Review *review, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_cause(&review->finding, true, format, arguments);
    va_end(arguments);
    return false;
}
