#include "net/simulated/layout.h"

#include "base/integers.h"

Scope impairment_scope(const Impairment *impairment) {
    return (Scope){impairment->from, impairment->to, impairment->either, impairment->direction,
                   impairment->span};
}

bool layout_add_rule(Layout *layout, Scope scope, const LinkSpec *link) {
    if (layout->rule_count == LAYOUT_RULES) {
        return false;
    }
    layout->rules[layout->rule_count++] = (LinkRule){scope, *link};
    return true;
}

bool layout_add_impairment(Layout *layout, const Impairment *impairment) {
    if (layout->impairment_count == LAYOUT_IMPAIRMENTS) {
        return false;
    }
    layout->impairments[layout->impairment_count++] = *impairment;
    return true;
}

const LinkSpec *layout_link(const Layout *layout, NodeId from, NodeId to, Micros now_us) {
    static const LinkSpec perfect;
    for (size_t i = layout->rule_count; i-- > 0;) {
        if (scope_covers(layout->rules[i].scope, from, to, now_us)) {
            return &layout->rules[i].link;
        }
    }
    return &perfect;
}

Micros layout_delay(const Layout *layout, NodeId from, NodeId to, Micros now_us) {
    Micros delay_us = link_mean_delay(layout_link(layout, from, to, now_us));
    for (size_t i = 0; i < layout->impairment_count; i++) {
        const Impairment *impairment = &layout->impairments[i];
        if (impairment->kind == IMPAIRMENT_SLOW &&
            scope_covers(impairment_scope(impairment), from, to, now_us)) {
            delay_us += impairment->amount;
        }
    }
    return delay_us;
}

static Micros next_edge(Span span, Micros now_us) {
    if (span.at_us > now_us) {
        return span.at_us;
    }
    return span.at_us + span.for_us > now_us ? span.at_us + span.for_us : INT64_MAX;
}

Micros layout_next_change(const Layout *layout, Micros now_us) {
    Micros next_us = INT64_MAX;
    for (size_t i = 0; i < layout->rule_count; i++) {
        next_us = int_min(next_us, next_edge(layout->rules[i].scope.span, now_us));
    }
    for (size_t i = 0; i < layout->impairment_count; i++) {
        next_us = int_min(next_us, next_edge(layout->impairments[i].span, now_us));
    }
    return next_us;
}
