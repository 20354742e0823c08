#include "base/user_folder.h"

#include "base/memory.h"

static char *user_path(const char *variable, const char *within_home, const char *name)
{
    const char *chosen = getenv(variable), *home = getenv("HOME");
    if (chosen && chosen[0] == '/') {
        return string_format("%s/zilch/%s", chosen, name);
    }
    return home && *home ? string_format("%s/%s/zilch/%s", home, within_home, name) : NULL;
}

char *user_data_path(const char *name)
{
    return user_path("XDG_DATA_HOME", ".local/share", name);
}

char *user_config_path(const char *name)
{
    return user_path("XDG_CONFIG_HOME", ".config", name);
}
