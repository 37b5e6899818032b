#include "net/udp/clock.h"

#include <SDL.h>

Micros clock_now_us(void) {
    const uint64_t count = SDL_GetPerformanceCounter();
    const uint64_t rate = SDL_GetPerformanceFrequency();
    return (Micros)(count / rate * SECOND + count % rate * SECOND / rate);
}
