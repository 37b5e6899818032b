#include "net/simulated/link_scope.h"

bool span_holds(Span span, Micros now_us) {
    return now_us >= span.at_us && (span.for_us == 0 || now_us < span.at_us + span.for_us);
}

static bool chooses(NodeSet choice, NodeSet nodes) {
    return choice == 0 || (choice & nodes) != 0;
}

static Direction direction_of(NodeId from, NodeId to) {
    return to == SERVER_NODE || (from != SERVER_NODE && to < from) ? DIRECTION_UP : DIRECTION_DOWN;
}

bool scope_covers(Scope scope, NodeId from, NodeId to, Micros now_us) {
    return span_holds(scope.span, now_us) && chooses(scope.from, NODE(from)) &&
           chooses(scope.to, NODE(to)) && chooses(scope.either, NODE(from) | NODE(to)) &&
           (scope.direction == DIRECTION_BOTH || scope.direction == direction_of(from, to));
}

Scope scope_narrow(Scope scope, Direction direction) {
    if (scope.either == 0) {
        scope.direction = direction;
    } else {
        *(direction == DIRECTION_UP ? &scope.from : &scope.to) = scope.either;
        scope.either = 0;
    }
    return scope;
}
