// What the steps of a project's build share, and each machine's own steps.
#ifndef ZILCH_PROJECT_BUILDER_H
#define ZILCH_PROJECT_BUILDER_H

#include "tools/code/code.h"
#include "tools/project/build.h"
#include "tools/project/files.h"

#define GENERATED_FOLDER BUILD_FOLDER "/generated"
#define CACHE_FOLDER BUILD_FOLDER "/assets"
#define EDITOR_FOLDER BUILD_FOLDER "/editor"

enum { SOURCE_MAX_SIZE = 16 << 20 };

typedef struct Builder {
    Build *build;
    const BuildOptions *options;
    Diagnostics *diag;
    Manifest manifest;

    Strings sources;    // from the project's folder
    Strings libraries;  // the SDK's headers that they include, such as "world.h" or "world.inc"
    bool has_assembly, c_uses_assets;
} Builder;

// ---- builder.c. Paths start from the project's folder, and strings last as long as the build.

// Where that is, from the current folder.
const char *builder_path(const Builder *builder, const char *path);

// Keeps a string that string_format made.
const char *builder_keep(const Builder *builder, char *string);

// For a watcher. This path starts from the current folder.
void builder_note_input(const Builder *builder, const char *path);

// Leaves a file that has these bytes alone, so that neither the disk nor an editor is troubled.
bool builder_write(const Builder *builder, const char *path, ZilchBytes content);

// Editors get their own copies, so that a project's settings for them hold no path of one machine.
bool builder_copy_from_sdk(const Builder *builder, const char *name, const char *folder);

// How to build the sources, but for what is particular to a machine.
CodeOptions builder_code_options(const Builder *builder);

// Notes what a code build has read and compiled, whether or not it succeeded.
void builder_note_code(const Builder *builder, const Code *code);

// A file that belongs with one package. An empty one is a file that should not be there.
typedef struct Companion {
    const char *path;
    ZilchBytes content;
} Companion;

// A build's last step: replaces the package, the code's debugging files and any others, all or none.
bool builder_publish(const Builder *builder, ZilchBytes package, const Code *code, const Companion *others,
                     size_t count);

static inline const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

// ---- sources.c

// Finds the .c and .asm files, and what they include of the SDK's libraries.
bool sources_find(Builder *builder);

// Copies those libraries to the generated folder, and adds their code to the sources.
bool sources_add_libraries(Builder *builder);

// ---- The machines. Each writes the build's package, and fills in its `usage` and `summary`.

bool build_for_console(Builder *builder);
bool build_for_gbc(Builder *builder);
bool build_for_oled(Builder *builder);

#endif
