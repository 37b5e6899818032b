#include "sim/measure/game_events.h"

#include <string.h>

static uint32_t mark_of(const Message *message) {
    return message->kind == MESSAGE_CHAT ? (uint32_t)hash_text(HASH_START, message->text)
                                         : message->tick;
}

static void owe(GameEventsMeter *meter, NodeId node, const Message *message, Micros now_us) {
    OwedEvent *slot = &meter->owed[node][meter->owed_count[node]++ % GAME_EVENTS_REMEMBERED];
    meter->forgotten_unseen += slot->kind != 0 && !slot->seen;
    meter->owed_in_all++;
    *slot = (OwedEvent){message->kind,  mark_of(message), message->player,
                        message->other, now_us,           false};
}

static void see(GameEventsMeter *meter, NodeId node, const Message *message) {
    const uint32_t mark = mark_of(message);
    for (size_t i = 0; i < GAME_EVENTS_REMEMBERED; i++) {
        OwedEvent *owed = &meter->owed[node][i];
        if (owed->kind == message->kind && owed->mark == mark && owed->player == message->player &&
            owed->other == message->other) {
            meter->repeated += owed->seen;
            meter->repeated_to = owed->seen ? node : meter->repeated_to;
            owed->seen = true;
        }
    }
}

static int64_t unseen(const GameEventsMeter *meter, NodeId node, Micros before_us) {
    int64_t count = 0;
    for (size_t i = 0; i < GAME_EVENTS_REMEMBERED; i++) {
        const OwedEvent *owed = &meter->owed[node][i];
        count += owed->kind != 0 && !owed->seen && owed->at_us < before_us;
    }
    return count;
}

/* A player who drops out is owed nothing from the time that it can take to notice. */
static void write_off(GameEventsMeter *meter, NodeId node, Micros now_us) {
    meter->forgotten_unseen += unseen(meter, node, now_us - TIMEOUT_US - GAME_EVENTS_GRACE_US);
    for (size_t i = 0; i < GAME_EVENTS_REMEMBERED; i++) {
        meter->owed[node][i].kind = 0;
    }
}

static void observe_tick(GameEventsMeter *meter, const FreshTick *fresh, NodeSet screens,
                         Micros now_us) {
    NodeSet listening = 0;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        listening |= NODE(fresh->moment->nodes[player]) & screens;
    }
    FOR_EACH_NODE (node, meter->listening & ~listening) {
        write_off(meter, node, now_us);
    }
    meter->listening = listening;

    for (uint32_t i = 0; i < fresh->events.count; i++) {
        Message message;
        if (message_of_event(&fresh->events.list[i], fresh->moment->world.tick, &message)) {
            FOR_EACH_NODE (node, listening) {
                owe(meter, node, &message, now_us);
            }
        }
    }
}

static void observe_chat(GameEventsMeter *meter, const NodeFrame *speaker, Micros now_us) {
    Message message = {.kind = MESSAGE_CHAT, .player = speaker->output.peer_status.seat};
    memcpy(message.text, speaker->input.controls.chat, sizeof message.text);
    FOR_EACH_NODE (node, meter->listening) {
        owe(meter, node, &message, now_us);
    }
}

void game_events_observe(GameEventsMeter *meter, const Truth *truth, const Frame *frame) {
    const NodeSet screens = run_players(&truth->info) & ~truth->info.scripted_peers;
    for (size_t i = 0; i < truth->fresh_count; i++) {
        observe_tick(meter, &truth->fresh[i], screens, frame->now_us);
    }
    FOR_EACH_NODE (node, frame->stepped & meter->listening) {
        if (frame->nodes[node].input.controls.chat[0] != '\0') {
            observe_chat(meter, &frame->nodes[node], frame->now_us);
        }
    }
    FOR_EACH_NODE (node, frame->stepped & screens) {
        const Messages *game_events = &frame->nodes[node].output.game_events;
        for (uint8_t i = 0; i < game_events->count; i++) {
            see(meter, node, &game_events->list[i]);
        }
    }
}

int64_t game_events_lost(const GameEventsMeter *meter, Micros now_us) {
    int64_t lost = meter->forgotten_unseen;
    FOR_EACH_NODE (node, meter->listening) {
        lost += unseen(meter, node, now_us - GAME_EVENTS_GRACE_US);
    }
    return lost;
}
