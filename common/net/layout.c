#include "net/layout.h"

#include "base/integers.h"

Scope trouble_scope(const Trouble *trouble) {
    return (Scope){trouble->from, trouble->to, trouble->either, trouble->direction, trouble->span};
}

bool layout_add_rule(Layout *layout, Scope scope, const LinkSpec *link) {
    if (layout->rule_count == LAYOUT_RULES) {
        return false;
    }
    layout->rules[layout->rule_count++] = (LinkRule){scope, *link};
    return true;
}

bool layout_add_trouble(Layout *layout, const Trouble *trouble) {
    if (layout->trouble_count == LAYOUT_TROUBLES) {
        return false;
    }
    layout->troubles[layout->trouble_count++] = *trouble;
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
    for (size_t i = 0; i < layout->trouble_count; i++) {
        const Trouble *trouble = &layout->troubles[i];
        if (trouble->kind == TROUBLE_SLOW &&
            scope_covers(trouble_scope(trouble), from, to, now_us)) {
            delay_us += trouble->amount;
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
    for (size_t i = 0; i < layout->trouble_count; i++) {
        next_us = int_min(next_us, next_edge(layout->troubles[i].span, now_us));
    }
    return next_us;
}
