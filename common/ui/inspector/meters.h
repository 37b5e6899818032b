/* The grader's own measures, in large figures. */
#ifndef UI_INSPECTOR_METERS_H
#define UI_INSPECTOR_METERS_H

#include "ui/draw/canvas.h"
#include "ui/playback/frame_state.h"

/* A MeasureId, or one of these, which are the input delays of nodes 0 and 1 alone. */
typedef uint8_t MeterId;
enum { METER_BLUES_DELAY = MEASURE_COUNT, METER_ORANGES_DELAY, METER_KINDS };

enum { METERS = 4 };

Figure meter_read(const FrameState *frame_state, MeterId id);

/* With an `other`, which may be NULL, each meter shows both. */
void meters_draw(Canvas *canvas, Area area, const MeterId meters[METERS],
                 const FrameState *frame_state, const FrameState *other);

#endif
