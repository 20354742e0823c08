// Reads the manifest, takes the build folder, and hands the project to its machine's steps.
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/output.h"
#include "core/bytes.h"
#include "tools/project/builder.h"
#include "tools/project/layout_step.h"

static const struct {
    const char *package;
    bool (*build)(Builder *builder);
} machines[] = {
    [MACHINE_CONSOLE] = {"game.pkg", build_for_console},
    [MACHINE_GBC] = {"game.gbc", build_for_gbc},
    [MACHINE_OLED] = {"game.bin", build_for_oled},
    [MACHINE_OLED_32K] = {"game.bin", build_for_oled},
};

// Returns a descriptor whose closing lets the next build of this project begin, or -1.
static int open_build_folder(const Builder *builder)
{
    static const char *const folders[] = {BUILD_FOLDER, GENERATED_FOLDER, CACHE_FOLDER, EDITOR_FOLDER};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *folder = builder_path(builder, folders[i]);
        if (!folder_make(folder)) {
            diag_error(builder->diag, place_file(folder), "cannot make the folder: %s", strerror(errno));
            return -1;
        }
        output_sweep(folder);
    }
    const char *path = builder_path(builder, BUILD_FOLDER "/.lock");
    int lock = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0) {
        diag_error(builder->diag, place_file(path), "cannot write the file: %s", strerror(errno));
    } else {
        fcntl(lock, F_SETLKW,
              &(struct flock){.l_type = F_WRLCK});  // a file system without locks can still build
    }
    return lock;
}

bool project_build(Build *build, const BuildOptions *options, Diagnostics *diag)
{
    *build = (Build){0};
    Builder builder = {.build = build, .options = options, .diag = diag};
    builder_note_input(&builder, builder_path(&builder, MANIFEST_NAME));
    int lock = manifest_read(&builder.manifest, options->folder, diag) ? open_build_folder(&builder) : -1;
    build->machine = builder.manifest.machine;
    const char *package = machines[build->machine].package;
    build->package = project_path(&build->memory, builder_path(&builder, BUILD_FOLDER), package);
    build->home = builder_path(&builder, package);
    // The console checks its layout later, against the sizes of its assets.
    bool ok = lock >= 0 && builder_copy_from_sdk(&builder, "zilch.schema.json", EDITOR_FOLDER) &&
              (build->machine == MACHINE_CONSOLE || layout_step(&builder, NULL, NULL)) &&
              machines[build->machine].build(&builder);
    if (lock >= 0) {
        close(lock);
    }
    manifest_free(&builder.manifest);
    return ok;
}

void build_free(Build *build)
{
    arena_free(&build->memory);
    *build = (Build){0};
}
