#include "sim/frame.h"

#include "netcode/stage_sections.h"

#include <stdio.h>

/* From stage 3 on an address is far from any player number, as a real one would be. */
enum { FIRST_ADDRESS = 5000 };

static Address first_address(const RunInfo *info) {
    return stage_has_server(info->match.stage) ? FIRST_ADDRESS : 0;
}

NodeId run_server(const RunInfo *info) {
    if (!stage_has_server(info->match.stage)) {
        return NO_NODE;
    }
    return info->hosted ? 0 : SERVER_NODE;
}

NodeSet run_players(const RunInfo *info) {
    return info->nodes & ~NODE(SERVER_NODE);
}

Address run_address(const RunInfo *info, NodeId node) {
    return first_address(info) + node;
}

NodeId run_node_at(const RunInfo *info, Address address) {
    const Address node = address - first_address(info);
    return node < MAX_NODES && nodes_have(info->nodes, (NodeId)node) ? (NodeId)node : NO_NODE;
}

NodeName run_node_name(const RunInfo *info, NodeId node) {
    NodeName name;
    if (node == run_server(info)) {
        snprintf(name.text, sizeof name.text, "the %s", info->hosted ? "host" : "server");
    } else {
        const char *kind = stage_has_server(info->match.stage) ? "client" : "player";
        snprintf(name.text, sizeof name.text, "%s %u", kind, node);
    }
    return name;
}

bool frame_open(Frame *frame, const RunInfo *info) {
    FOR_EACH_NODE (id, info->nodes) {
        NodeFrame *node = &frame->nodes[id];
        if (!stage_sections_open(info->match.stage, &node->input, &node->output)) {
            return false;
        }
    }
    return true;
}

void frame_close(Frame *frame) {
    for (size_t id = 0; id < MAX_NODES; id++) {
        NodeFrame *node = &frame->nodes[id];
        /* Writing to a node that was never used would have the system allocate its memory. */
        if (node->input.section.data != NULL || node->output.section.data != NULL) {
            stage_sections_close(&node->input, &node->output);
        }
    }
}

void frame_note_aim(NodeFrame *node) {
    if (node->input.controls.keys.fire) {
        node->tap = node->input.controls.keys;
        node->aimed_by = node->output.view;
    }
}

const char *outbox_flaw(const Outbox *outbox) {
    if (!outbox->overflowed) {
        return NULL;
    }
    return outbox->count == MAILBOX_PACKETS
               ? "flooded the network: it sent over 256 packets in one step"
               : "tried to send a packet that did not fit its writer, or 1,200 bytes";
}

uint8_t run_role(const RunInfo *info, NodeId node) {
    if (node != run_server(info)) {
        return ROLE_PLAYER;
    }
    return info->hosted ? ROLE_HOST : ROLE_SERVER;
}
