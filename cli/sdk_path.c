#include "cli/sdk_path.h"

#include <SDL.h>

#include "base/file.h"
#include "core/bytes.h"

char *share_path(const char *name)
{
    // From an installed program, and from one in a build folder.
    static const char *const places[] = {"../share/zilch", "."};
    char *folder = SDL_GetBasePath(), *found = NULL;
    for (size_t i = 0; folder && !found && i < COUNT_OF(places); i++) {
        char *relative = string_format("%s/%s", places[i], name), *path = path_beside(folder, relative);
        found = realpath(path, NULL);
        free(relative);
        free(path);
    }
    SDL_free(folder);
    return found;
}

char *sdk_path(const char *name)
{
    char *relative = string_format("sdk/%s", name), *found = share_path(relative);
    free(relative);
    return found;
}

char *program_path(void)
{
    char *folder = SDL_GetBasePath(), *path = folder ? path_beside(folder, "zilch") : NULL;
    char *found = path ? realpath(path, NULL) : NULL;
    free(path);
    SDL_free(folder);
    return found;
}
