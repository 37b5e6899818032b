/* The grader's own measures, in large figures. */
#ifndef UI_THEATRE_METERS_H
#define UI_THEATRE_METERS_H

#include "ui/draw/canvas.h"
#include "ui/reel/still.h"

enum { METERS = 4 };

/* With an `other`, which may be NULL, each meter shows both. */
void meters_draw(Canvas *canvas, Area area, const MeasureId meters[METERS], const Still *still,
                 const Still *other);

#endif
