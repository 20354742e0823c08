// The names that a game's code knows its assets by, and the files that define them: docs/projects.md,
// "Names".
#ifndef ZILCH_PROJECT_NAMES_H
#define ZILCH_PROJECT_NAMES_H

#include <jansson.h>

#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/identifier.h"

enum { NAME_MAX_LENGTH = 200 };

typedef struct Constant {
    const char *name;
    long value;
    const char *path;  // of the file that it comes from, as messages and as the project call it; or NULL
    const char *listed_path;
} Constant;

// A zeroed one is empty.
typedef struct Constants {
    LIST_OF(Constant) list;
    json_t *places;  // each name's place in the list
    Arena memory;
} Constants;

// Copies the name. Reports one that is taken or too long.
bool constants_add(Constants *constants, Constant constant, Diagnostics *diag);

// Appends the definitions, which C and assembly write alike but for what begins a comment.
void constants_write(const Constants *constants, const char *comment, Buffer *out);

void constants_free(Constants *constants);

#endif
