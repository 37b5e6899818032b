#include "sim/measure/shells.h"

#include "base/integers.h"

static const Projectile *find(const Truth *truth, const DrawnShell *drawn, Tick tick) {
    const TruthTick *moment = truth_at(truth, drawn->owner, tick);
    if (moment == NULL) {
        return NULL;
    }
    const Projectile *real = &moment->world.projectiles[projectile_slot(drawn->owner, drawn->shot)];
    return real->kind != PROJECTILE_NONE && real->shot == drawn->shot ? real : NULL;
}

/* One that has ended by then, or never was, is not counted. */
static void measure(ShellsMeter *meter, const Truth *truth, const DrawnShell *drawn) {
    const Tick tick = tick_at(drawn->when);
    const Projectile *before = find(truth, drawn, tick);
    const Projectile *after = find(truth, drawn, tick + 1);
    if (before == NULL || after == NULL) {
        return;
    }
    const Vec way = vec_sub(after->position, before->position);
    const Vec real =
        vec_add(before->position, vec_scale(way, drawn->when - tick_time(tick), TICK_US));
    histogram_add(before->kind == PROJECTILE_SHELL ? &meter->shell_error : &meter->grenade_error,
                  vec_distance(drawn->position, real));
}

void shells_observe(ShellsMeter *meter, const Truth *truth, const Frame *frame) {
    const TruthTick *newest = truth_now(truth, 0);
    const GameTime present =
        tick_time(newest->world.tick) + int_min(frame->now_us - newest->at_us, TICK_US);
    const Stage *stage = stage_get(truth->info.match.stage);
    const bool predicts = stage->predicts || stage->audit == AUDIT_ROLLBACK;
    FOR_EACH_NODE (node, frame->stepped & run_players(&truth->info)) {
        ShellQueue *queue = &meter->queues[node];
        const View *view = &frame->nodes[node].output.view;
        const SeenTank *own = view_own_tank(view);
        const GameTime when = predicts && own != NULL ? int_max(own->when, present) : present;
        for (uint8_t i = 0;
             i < view->projectile_count && queue->end - queue->first < SHELLS_WAITING; i++) {
            const SeenProjectile *seen = &view->projectiles[i];
            queue->ring[queue->end++ % SHELLS_WAITING] =
                (DrawnShell){when, seen->projectile.position, seen->owner, seen->projectile.shot};
        }
        while (queue->first != queue->end &&
               queue->ring[queue->first % SHELLS_WAITING].when < tick_time(newest->world.tick)) {
            measure(meter, truth, &queue->ring[queue->first++ % SHELLS_WAITING]);
        }
    }
}
