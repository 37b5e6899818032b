#include "grader/labs/02-lockstep/received_inputs.h"

ReceivedInputs received_inputs_start(const Review *review) {
    const Tick idle_until = review->info->match.input_delay;
    ReceivedInputs received_inputs;
    for (PlayerId self = 0; self < MAX_PLAYERS; self++) {
        for (PlayerId other = 0; other < MAX_PLAYERS; other++) {
            received_inputs.all_received[self][other] =
                (InputsFromPeer){.have = idle_until, .acked = idle_until};
        }
    }
    return received_inputs;
}

/* The rules of "INPUTS" in docs/protocol.md. */
static bool is_valid(const Review *review, const InputsFromPeer *received) {
    const SeenPacket *packet = &review->packet;
    const Dissected *inputs = &packet->as;
    const int64_t delay = review->info->match.input_delay;
    const int64_t own_newest = review->truth->played[packet->node] + delay -
                               review_output(review, packet->node)->journal.tick_count;
    for (uint8_t i = 0; i < inputs->count; i++) {
        if (!command_is_legal(inputs->commands[i].command)) {
            return false;
        }
    }
    return inputs->ack <= own_newest && inputs->first <= received->have + 1 &&
           (int64_t)inputs->first + inputs->count - 1 <= own_newest + delay;
}

void received_inputs_add(ReceivedInputs *received_inputs, const Review *review) {
    const SeenPacket *packet = &review->packet;
    const Dissected *inputs = &packet->as;
    if (packet->other >= MAX_PLAYERS) {
        return;
    }
    InputsFromPeer *received = &received_inputs->all_received[packet->node][packet->other];
    if (review_is_sent(review, PACKET_INPUTS)) {
        received->sent_us = review->frame->now_us;
        received->sent_first = inputs->first;
        received->sent_end = inputs->first + inputs->count;
    } else if (review_is_received(review, PACKET_INPUTS) && is_valid(review, received)) {
        received->have = (Tick)int_max(received->have, (int64_t)inputs->first + inputs->count - 1);
        received->acked = (Tick)int_max(received->acked, inputs->ack);
        received->last_ack = inputs->ack;
        received->heard = true;
        received->heard_us = packet->raw->arrived_us;
    }
}
