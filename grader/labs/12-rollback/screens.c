#include "grader/labs/12-rollback/screens.h"

Tick shown_tick(const Review *review, NodeId node) {
    const View *view = &review_output(review, node)->view;
    return tick_at(view->tanks[nodes_from(view->shown, 0) % MAX_PLAYERS].when) * (view->shown != 0);
}

Micros leaving_time(const Review *review, NodeId node) {
    const NodeConfig *node_config = &review->scenario->node_configs[node];
    return node_config->leave_us > 0  ? node_config->leave_us
           : node_config->stop_us > 0 ? node_config->stop_us
                                      : INT64_MAX;
}

NodeSet still_playing(const Review *review) {
    NodeSet playing = 0;
    FOR_EACH_NODE (node, review_screens(review)) {
        playing |= review->frame->now_us < leaving_time(review, node) ? NODE(node) : 0;
    }
    return playing;
}
