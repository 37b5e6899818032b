#include "grader/output/traffic.h"

#include "base/decimal.h"
#include "sim/dissect.h"

#include <inttypes.h>
#include <stdio.h>

static void print_body(const Dissected *packet) {
    if (packet->type == PACKET_STATE) {
        printf(" at=(%" PRId32 ",%" PRId32 ") health=%u", packet->tank.position.x,
               packet->tank.position.y, packet->tank.health);
    } else if (packet->type == PACKET_DATA && !packet->has_payload) {
        printf(" keep-alive");
    } else if (packet->type == PACKET_DATA && packet->head.has_body && packet->from_server) {
        const Snapshot *snapshot = &packet->snapshot;
        printf(" snapshot tick=%" PRIu32 " tanks=%u newest=%" PRIu32 " early=%d",
               snapshot->world.tick, players_count(snapshot->world.present),
               snapshot->receipt.newest, snapshot->receipt.early);
    } else if (packet->type == PACKET_DATA && packet->head.has_body) {
        printf(" commands first=%" PRIu32 " count=%u", packet->first, packet->count);
        for (uint8_t i = 0; i < packet->count; i++) {
            if (packet->commands[i].command.fire) {
                printf(" fire=%" PRIu32, packet->commands[i].tick);
            }
        }
    }
}

static void print_contents(const Packet *packet, bool from_server) {
    Dissected dissected;
    Problem flaw;
    if (!dissect(packet, from_server, &dissected, &flaw)) {
        printf("%s", flaw.text);
        return;
    }
    printf("%s", dissect_type_name(dissected.type));
    for (const Field *field = dissect_type_fields(dissected.type); field->kind != FIELD_END;
         field++) {
        printf(" %s=%" PRId64, field->name, field_value(field, &dissected));
    }
    print_body(&dissected);
}

static void print_packet(const RunInfo *info, Micros now_us, NodeId node, const Packet *packet,
                         bool outgoing) {
    const NodeId other = run_node_at(info, packet->address);
    printf("%7s s  %s %s %s: ", decimal(now_us, SECOND, 3).text, run_node_name(info, node).text,
           outgoing ? "->" : "<-", other != NO_NODE ? run_node_name(info, other).text : "nobody");
    print_contents(packet, (outgoing ? node : other) == run_server(info));
}

void traffic_print(const RunInfo *info, const Frame *frame, NodeSet nodes) {
    static const char *const fates[] = {[FATE_CARRIED] = "",
                                        [FATE_DUPLICATED] = " (duplicated)",
                                        [FATE_LOST] = " (lost)",
                                        [FATE_NO_ROOM] = " (queue full)"};
    FOR_EACH_NODE (node, frame->stepped & nodes) {
        const NodeFrame *step = &frame->nodes[node];
        for (uint16_t i = 0; i < step->input.inbox.count; i++) {
            print_packet(info, frame->now_us, node, &step->input.inbox.packets[i], false);
            printf("\n");
        }
        for (uint16_t i = 0; i < step->output.outbox.count; i++) {
            print_packet(info, frame->now_us, node, &step->output.outbox.packets[i], true);
            printf("%s\n", fates[step->fates[i]]);
        }
    }
}
