#include "ui/draw/picture.h"

#include <png.h>

bool picture_write(const Canvas *canvas, FILE *file, Problem *problem) {
    SDL_Surface *bytes = SDL_ConvertSurfaceFormat(canvas->surface, SDL_PIXELFORMAT_RGB24, 0);
    if (bytes == NULL) {
        return problem_set(problem, "out of memory");
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)bytes->w,
                       .height = (png_uint_32)bytes->h,
                       .format = PNG_FORMAT_RGB};
    const bool written =
        png_image_write_to_stdio(&image, file, 0, bytes->pixels, bytes->pitch, NULL) != 0;
    SDL_FreeSurface(bytes);
    return written || problem_set(problem, "cannot write the picture: %s", image.message);
}
