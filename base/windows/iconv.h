// Windows has no iconv, but SDL brings one.
#ifndef ZILCH_BASE_WINDOWS_ICONV_H
#define ZILCH_BASE_WINDOWS_ICONV_H

#include <SDL_stdinc.h>

#define iconv_t SDL_iconv_t
#define iconv_open SDL_iconv_open
#define iconv_close SDL_iconv_close

// SDL has a result for each kind of failure, where POSIX has one for all.
static inline size_t iconv(iconv_t converter, char **in, size_t *in_left, char **out, size_t *out_left)
{
    const char *next = *in;
    size_t result = SDL_iconv(converter, &next, in_left, out, out_left);
    *in += next - *in;
    return result >= SDL_ICONV_EINVAL ? (size_t)-1 : result;
}

#endif
