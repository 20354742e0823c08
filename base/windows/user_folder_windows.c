// On Windows, both are in the folder that follows a user from one machine to another.
#include "base/user_folder.h"

#include "base/memory.h"

char *user_data_path(const char *name)
{
    const char *roaming = getenv("APPDATA");
    return roaming && *roaming ? path_with_slashes(string_format("%s/zilch/%s", roaming, name)) : NULL;
}

char *user_config_path(const char *name)
{
    return user_data_path(name);
}
