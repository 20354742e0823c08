#include "tools/project/builder.h"

#include <string.h>

#include "base/file.h"
#include "base/output.h"
#include "zilch_oled.h"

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

bool builder_write(const Builder *builder, const char *path, ZilchBytes content)
{
    path = builder_path(builder, path);
    Buffer old = {0};
    Diagnostics unheard = {0};
    bool changed = !file_read(path, content.size, &old, &unheard) || old.size != content.size ||
                   memcmp(buffer_text(&old), content.data, content.size) != 0;
    buffer_free(&old);
    diag_free(&unheard);
    return !changed || file_write(path, content, builder->diag);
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

bool builder_build_code(const Builder *builder, unsigned first_free_bank, Code *code)
{
    const Manifest *manifest = &builder->manifest;
    CodeOptions options = {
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
        .first_free_bank = first_free_bank,
        .flat_size = manifest->machine == MACHINE_OLED       ? ZILCH_OLED_ROM_SIZE
                     : manifest->machine == MACHINE_OLED_32K ? ZILCH_OLED_ROM_SIZE_32K
                                                             : 0,
        .progress = builder->options->progress,
        .context = builder->options->context,
    };
    bool ok = code_build(&options, code, builder->diag);
    for (size_t i = 0; i < code->inputs.count; i++) {
        builder_note_input(builder, code->inputs.items[i]);
    }
    builder->build->compiled = code->compiled;
    return ok;
}
