#include "tools/project/builder.h"

#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/output_set.h"
#include "core/bytes.h"

const char *builder_path(const Builder *builder, const char *path)
{
    return project_path(&builder->build->memory, builder->options->folder, path);
}

const char *builder_keep(const Builder *builder, char *string)
{
    const char *kept = arena_string(&builder->build->memory, span_of(string));
    free(string);
    return kept;
}

void builder_note_input(const Builder *builder, const char *path)
{
    Build *build = builder->build;
    const char *copy = arena_string(&build->memory, span_of(path));
    LIST_ADD(&build->memory, build->inputs) = copy;
}

static bool holds(const char *path, ZilchBytes content)
{
    Buffer old = {0};
    Diagnostics unheard = {0};
    bool is_same = file_read(path, content.size, &old, &unheard) && old.size == content.size &&
                   memcmp(buffer_text(&old), content.data, content.size) == 0;
    buffer_free(&old);
    diag_free(&unheard);
    return is_same;
}

bool builder_write(const Builder *builder, const char *path, ZilchBytes content)
{
    path = builder_path(builder, path);
    return holds(path, content) || file_write(path, content, builder->diag);
}

// A link, or a manifest that lists the build folder, can make one file both.
static void add_product(const Builder *builder, OutputSet *set, const char *path, ZilchBytes content)
{
    const Strings *inputs = &builder->build->inputs;
    for (size_t i = 0; !set->failed && i < inputs->count; i++) {
        if (file_is_same(path, inputs->items[i])) {
            set->failed = !diag_error(builder->diag, place_file(inputs->items[i]),
                                      "the build reads this file, and would overwrite it as %s", path);
            diag_help(builder->diag,
                      "keep the project's own files out of its build folder, and links to them too");
        }
    }
    output_set_add(set, content.size > 0 ? path : NULL, content, builder->diag);
}

// No system renames several files as one. The old companions therefore go just before the package changes,
// and the new come just after: a kill in that instant may leave one missing, but never one of another build.
bool builder_publish(const Builder *builder, ZilchBytes package, const Code *code, const Companion *others,
                     size_t count)
{
    Build *build = builder->build;
    const Companion debugging[] = {{BUILD_FOLDER "/game.cdb", buffer_bytes(&code->records)},
                                   {BUILD_FOLDER "/game.sym", buffer_bytes(&code->symbols)}};
    OutputSet set = {0};
    Strings outdated = {0};
    if (!holds(build->package, package)) {
        add_product(builder, &set, build->package, package);
    }
    for (size_t i = 0; i < count + COUNT_OF(debugging); i++) {
        Companion companion = i < count ? others[i] : debugging[i - count];
        const char *path = builder_path(builder, companion.path);
        if (companion.content.size > 0 ? !holds(path, companion.content) : file_exists(path)) {
            LIST_ADD(&build->memory, outdated) = path;
            add_product(builder, &set, path, companion.content);
        }
    }
    bool is_ready = output_set_flush(&set, builder->diag);
    for (size_t i = 0; is_ready && i < outdated.count; i++) {
        struct stat status;
        if (lstat(outdated.items[i], &status) == 0 && !S_ISLNK(status.st_mode)) {  // a link is the author's
            remove(outdated.items[i]);
        }
    }
    return output_set_commit(&set, builder->diag);
}

bool builder_copy_from_sdk(const Builder *builder, const char *name, const char *folder)
{
    Arena *memory = &builder->build->memory;
    Buffer content = {0};
    bool ok = file_read(project_path(memory, builder->options->sdk_folder, name), SOURCE_MAX_SIZE, &content,
                        builder->diag) &&
              builder_write(builder, project_path(memory, folder, path_name(name)), buffer_bytes(&content));
    buffer_free(&content);
    return ok;
}

CodeOptions builder_code_options(const Builder *builder)
{
    const Manifest *manifest = &builder->manifest;
    return (CodeOptions){
        .project_folder = builder->options->folder,
        .build_folder = builder_path(builder, BUILD_FOLDER),
        .generated_folder = builder_path(builder, GENERATED_FOLDER),
        .sdk_folder = builder->options->sdk_folder,
        .stamp = builder->options->stamp,
        .sources = builder->sources.items,
        .source_count = builder->sources.count,
        .include_folders = manifest->include_folders.items,
        .include_folder_count = manifest->include_folders.count,
        .defines = manifest->defines.items,
        .define_count = manifest->defines.count,
        .c_flags = manifest->c_flags.items,
        .c_flag_count = manifest->c_flags.count,
        .progress = builder->options->progress,
        .context = builder->options->context,
    };
}

void builder_note_code(const Builder *builder, const Code *code)
{
    for (size_t i = 0; i < code->inputs.count; i++) {
        builder_note_input(builder, code->inputs.items[i]);
    }
    builder->build->compiled = code->compiled;
}
