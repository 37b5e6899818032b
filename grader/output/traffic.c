#include "grader/output/traffic.h"

#include "base/decimal.h"
#include "sim/dissect.h"
#include "sim/recording.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>

#define BEFORE_US (150 * MILLISECOND)
#define AFTER_US (50 * MILLISECOND)

static void add_body(GString *text, const Dissected *packet) {
    if (packet->type == PACKET_STATE) {
        g_string_append_printf(text, " at=(%" PRId32 ",%" PRId32 ") health=%u",
                               packet->tank.position.x, packet->tank.position.y,
                               packet->tank.health);
    } else if (packet->type == PACKET_SYNC_STATUS) {
        g_string_append_printf(text, " tick=%" PRIu32 " ahead=%d gone=%u", packet->sync_status.tick,
                               packet->sync_status.ahead, packet->sync_status.disconnected);
    } else if (packet->type == PACKET_FRAGMENT) {
        g_string_append_printf(text, " index=%u", packet->transfer_packet.fragment.index);
    } else if (packet->type == PACKET_TERRAIN_EDITS) {
        g_string_append_printf(text, " first=%" PRIu32 " count=%u",
                               packet->transfer_packet.edits.first,
                               packet->transfer_packet.edits.count);
    } else if (packet->type == PACKET_TRANSFER_ACK) {
        g_string_append_printf(text, " scars=%" PRIu32 " count=%u",
                               packet->transfer_packet.acknowledgement.edits,
                               packet->transfer_packet.acknowledgement.count);
    } else if (packet->packed_size > 0) {
        g_string_append_printf(text, " packed sequence=%u tick=%" PRIu32 " size=%u",
                               packet->head.sequence, packet->snapshot.world.tick,
                               packet->packed_size);
    } else if (packet->type == PACKET_DATA && !packet->has_payload) {
        g_string_append(text, " keep-alive");
    } else if (packet->type == PACKET_DATA && packet->head.has_body && packet->from_server) {
        const Snapshot *snapshot = &packet->snapshot;
        g_string_append_printf(text,
                               " snapshot tick=%" PRIu32 " tanks=%u newest=%" PRIu32 " early=%d",
                               snapshot->world.tick, players_count(snapshot->world.present),
                               snapshot->acknowledgement.newest, snapshot->acknowledgement.early);
    } else if (packet->type == PACKET_DATA && packet->head.has_body) {
        g_string_append_printf(text, " commands first=%" PRIu32 " count=%u", packet->first,
                               packet->count);
        for (uint8_t i = 0; i < packet->count; i++) {
            if (packet->commands[i].command.fire) {
                g_string_append_printf(text, " fire=%" PRIu32, packet->commands[i].tick);
            }
        }
    }
}

const char *traffic_describe(const Packet *packet, bool from_server) {
    g_autoptr(GString) text = g_string_new(NULL);
    Dissected dissected;
    Problem flaw;
    if (!dissect(packet, from_server, &dissected, &flaw)) {
        g_string_append(text, flaw.text);
        return text_keep(text->str);
    }
    g_string_append(text, dissect_type_name(dissected.type));
    for (const Field *field = dissect_type_fields(dissected.type); field->kind != FIELD_END;
         field++) {
        g_string_append_printf(text, " %s=%" PRId64, field->name, field_value(field, &dissected));
    }
    add_body(text, &dissected);
    return text_keep(text->str);
}

static void print_packet(const RunInfo *info, Micros now_us, NodeId node, const Packet *packet,
                         bool outgoing) {
    const NodeId other = run_node_at(info, packet->address);
    printf("%7s s  %s %s %s: ", decimal(now_us, SECOND, 3).text, run_node_name(info, node).text,
           outgoing ? "->" : "<-", other != NO_NODE ? run_node_name(info, other).text : "nobody");
    fputs(traffic_describe(packet, (outgoing ? node : other) == run_server(info)), stdout);
}

static void print_frame(const RunInfo *info, const Frame *frame, NodeSet nodes) {
    static const char *const send_results[] = {[SEND_DELIVERED] = "",
                                               [SEND_DUPLICATED] = " (duplicated)",
                                               [SEND_LOST] = " (lost)",
                                               [SEND_QUEUE_FULL] = " (queue full)"};
    FOR_EACH_NODE (node, frame->stepped & nodes) {
        const NodeFrame *step = &frame->nodes[node];
        for (uint16_t i = 0; i < step->input.inbox.count; i++) {
            print_packet(info, frame->now_us, node, &step->input.inbox.packets[i], false);
            printf("\n");
        }
        for (uint16_t i = 0; i < step->output.outbox.count; i++) {
            print_packet(info, frame->now_us, node, &step->output.outbox.packets[i], true);
            printf("%s\n", send_results[step->send_results[i]]);
        }
    }
}

void traffic_print_around(FILE *recording, Micros at_us, NodeId node) {
    Problem problem;
    Playback *playback =
        fseek(recording, 0, SEEK_SET) == 0 ? playback_open(recording, &problem) : NULL;
    if (playback == NULL) {
        return;
    }
    printf("\nPackets got (<-) and sent (->) around %s s. --at S chooses another time.\n",
           decimal(at_us, SECOND, 2).text);
    while (playback_next(playback) && playback->frame.now_us <= at_us + AFTER_US) {
        if (playback->frame.now_us > at_us - BEFORE_US) {
            print_frame(&playback->info, &playback->frame,
                        node < MAX_NODES ? NODE(node) : playback->info.nodes);
        }
    }
    playback_close(playback);
}
