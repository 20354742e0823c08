// Zilch's places among a user's own files, by the XDG Base Directory Specification.
// Each function returns a new string, or NULL if the user has no home.
#ifndef ZILCH_BASE_USER_FOLDER_H
#define ZILCH_BASE_USER_FOLDER_H

char *user_data_path(const char *name);
char *user_config_path(const char *name);

#endif
