// Finds the SDK and the players, which lie at a fixed place from the running program.
#ifndef ZILCH_CLI_SDK_PATH_H
#define ZILCH_CLI_SDK_PATH_H

// A new string: the path of a file or a folder of the SDK, such as "asm". It is NULL if there is no such
// thing.
char *sdk_path(const char *name);

// The same from the folder that holds sdk/ and players/.
char *share_path(const char *name);

// The same for the running `zilch` itself.
char *program_path(void);

#endif
