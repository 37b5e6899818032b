#include "ui/play/sound.h"

#include "base/random.h"

#include <SDL.h>
#include <math.h>
#include <stdlib.h>

enum { SAMPLE_RATE = 44100, BUFFER_SAMPLES = 512, VOICES = 12 };

typedef struct {
    double seconds, first_hz, last_hz;
    double hiss; /* its share, from 0 to 1 */
    double volume;
} SoundSpec;

static const SoundSpec specs[EFFECT_KINDS] = {
    [EFFECT_MUZZLE] = {0.12, 260, 70, 0.4, 0.5}, [EFFECT_BEAM] = {0.3, 1800, 180, 0.1, 0.4},
    [EFFECT_PUFF] = {0.08, 180, 90, 0.8, 0.25},  [EFFECT_BLAST] = {0.5, 110, 35, 0.7, 0.8},
    [EFFECT_HIT] = {0.1, 700, 420, 0.3, 0.45},   [EFFECT_WRECK] = {0.8, 90, 28, 0.6, 0.9},
    [EFFECT_SPAWN] = {0.25, 300, 620, 0, 0.2},   [EFFECT_PICKUP] = {0.16, 660, 1320, 0, 0.3},
};

typedef struct {
    EffectKind kind;
    double loudness;
    double age, phase; /* in seconds, and in radians */
    double rumble;     /* noise, with its highest notes smoothed away */
} Voice;

struct Sound {
    SDL_AudioDeviceID device;
    Random random;
    uint32_t played;
    Voice voices[VOICES];
};

static double next_sample(Voice *voice, Random *random) {
    const SoundSpec *spec = &specs[voice->kind];
    if (voice->age >= spec->seconds) {
        return 0;
    }
    const double part = voice->age / spec->seconds;
    voice->age += 1.0 / SAMPLE_RATE;
    voice->phase +=
        2 * M_PI * (spec->first_hz + (spec->last_hz - spec->first_hz) * part) / SAMPLE_RATE;
    voice->rumble += (random_u32(random) * 6.0 / UINT32_MAX - 3 - voice->rumble) / 8;
    const double wave = sin(voice->phase) * (1 - spec->hiss) + voice->rumble * spec->hiss;
    return wave * (1 - part) * (1 - part) * spec->volume * voice->loudness;
}

/* SDL calls this on a thread of its own, with the device locked. */
static void fill(void *context, Uint8 *bytes, int size) {
    Sound *sound = context;
    int16_t *samples = (int16_t *)bytes;
    for (size_t i = 0; i < (size_t)size / sizeof *samples; i++) {
        double sum = 0;
        for (size_t voice = 0; voice < VOICES; voice++) {
            sum += next_sample(&sound->voices[voice], &sound->random);
        }
        samples[i] = (int16_t)(tanh(sum) * INT16_MAX / 2);
    }
}

Sound *sound_open(void) {
    Sound *sound = calloc(1, sizeof *sound);
    if (sound == NULL || SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        free(sound);
        return NULL;
    }
    const SDL_AudioSpec wanted = {.freq = SAMPLE_RATE,
                                  .format = AUDIO_S16SYS,
                                  .channels = 1,
                                  .samples = BUFFER_SAMPLES,
                                  .callback = fill,
                                  .userdata = sound};
    sound->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (sound->device == 0) {
        sound_close(sound);
        return NULL;
    }
    SDL_PauseAudioDevice(sound->device, 0);
    return sound;
}

void sound_close(Sound *sound) {
    if (sound != NULL) {
        SDL_CloseAudioDevice(sound->device);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        free(sound);
    }
}

void sound_play(Sound *sound, EffectKind kind, double loudness) {
    if (sound != NULL) {
        SDL_LockAudioDevice(sound->device);
        sound->voices[sound->played++ % VOICES] = (Voice){.kind = kind, .loudness = loudness};
        SDL_UnlockAudioDevice(sound->device);
    }
}
