/* The game's noises. Each is a sliding tone, most with hiss, made up as it plays. */
#ifndef UI_PLAY_SOUND_H
#define UI_PLAY_SOUND_H

#include "ui/draw/effects.h"

typedef struct Sound Sound;

/* Returns NULL if there is no sound device. The functions below then do nothing. */
Sound *sound_open(void);
void sound_close(Sound *sound);

/* `loudness` is from 0 to 1. */
void sound_play(Sound *sound, EffectKind kind, double loudness);

#endif
