// Keeps a converted asset between builds, with what it was made from. Only the Zilch that wrote a file of the
// cache reads it, so the file holds structs as they lie in memory. A damaged one is made again.
#include <string.h>
#include <zlib.h>

#include "base/file.h"
#include "base/output.h"
#include "core/bytes.h"
#include "tools/project/asset.h"

enum { CACHE_MAX_SIZE = 256 << 20 };

static uint32_t checksum_of(ZilchBytes bytes)
{
    return (uint32_t)crc32_z(0, bytes.data, bytes.size);
}

AssetInput *asset_add_input(Asset *asset, const char *path)
{
    asset->inputs =
        memory_grow(asset->inputs, &asset->input_capacity, asset->input_count + 1, sizeof(AssetInput));
    asset->inputs[asset->input_count] = (AssetInput){0};
    buffer_printf(&asset->inputs[asset->input_count].path, "%s", path);
    return &asset->inputs[asset->input_count++];
}

bool asset_read(Asset *asset, const char *path, size_t limit, Buffer *content)
{
    bool ok = file_read(path, limit, content, &asset->diag);
    AssetInput *input = asset_add_input(asset, path);
    input->size = (uint32_t)content->size;
    input->checksum = checksum_of(buffer_bytes(content));
    return ok;
}

bool asset_read_text(Asset *asset, const char *path, size_t limit, Buffer *content, Source *source)
{
    // The checksum is of the bytes before any change of encoding. If the file changes between the two
    // readings, the next build finds that it differs.
    bool ok = asset_read(asset, path, limit, content);
    buffer_free(content);
    return ok && file_read_text(path, limit, content, source, &asset->diag);
}

Part *asset_add_part(Asset *asset, PartKind kind, Span label)
{
    asset->parts = memory_grow(asset->parts, &asset->part_capacity, asset->part_count + 1, sizeof(Part));
    Part *part = &asset->parts[asset->part_count++];
    memset(part, 0, sizeof *part);
    part->facts.kind = kind;
    buffer_append(&part->label, label.start, label.length);
    return part;
}

#define BUFFERS_OF(part)                                                                                     \
    {                                                                                                        \
        &(part)->label, &(part)->type, &(part)->table, &(part)->palettes, &(part)->patterns, &(part)->owners \
    }

void asset_forget(Asset *asset)
{
    for (size_t i = 0; i < asset->part_count; i++) {
        Buffer *const buffers[] = BUFFERS_OF(&asset->parts[i]);
        for (size_t k = 0; k < COUNT_OF(buffers); k++) {
            buffer_free(buffers[k]);
        }
    }
    for (size_t i = 0; i < asset->input_count; i++) {
        buffer_free(&asset->inputs[i].path);
    }
    free(asset->parts);
    free(asset->inputs);
    asset->parts = NULL;
    asset->inputs = NULL;
    asset->part_count = asset->part_capacity = asset->input_count = asset->input_capacity = 0;
    diag_free(&asset->diag);
    asset->diag = (Diagnostics){0};
}

// ---- One walk both writes and reads

typedef struct Walk {
    Buffer *out;  // or NULL to read
    ZilchBytes in;
    bool failed;
} Walk;

static void walk_bytes(Walk *walk, void *bytes, size_t size)
{
    if (walk->out) {
        buffer_append(walk->out, bytes, size);
    } else if (size > walk->in.size) {
        walk->failed = true;
    } else if (size > 0) {
        memcpy(bytes, walk->in.data, size);
        walk->in = (ZilchBytes){walk->in.data + size, walk->in.size - size};
    }
}

static size_t walk_count(Walk *walk, size_t count)
{
    walk_bytes(walk, &count, sizeof count);
    walk->failed |= !walk->out && count > walk->in.size;
    return walk->failed ? 0 : count;
}

static void walk_buffer(Walk *walk, Buffer *buffer)
{
    size_t size = walk_count(walk, buffer->size);
    walk_bytes(walk, walk->out ? buffer->data : buffer_extend(buffer, size), size);
}

// A path is kept from the project's folder, so that it does not matter where a build is started.
static void walk_path(Walk *walk, const Asset *asset, Buffer *path)
{
    size_t folder_length = strlen(asset->path) - strlen(asset->listed_path);
    Buffer kept = {0};
    if (walk->out) {
        bool within = strncmp(buffer_text(path), asset->path, folder_length) == 0;
        buffer_printf(&kept, "%s", buffer_text(path) + (within ? folder_length : 0));
    }
    walk_buffer(walk, &kept);
    if (!walk->out) {
        buffer_printf(path, "%.*s%s", *buffer_text(&kept) == '/' ? 0 : (int)folder_length, asset->path,
                      buffer_text(&kept));
    }
    buffer_free(&kept);
}

static void walk_asset(Walk *walk, Asset *asset)
{
    for (size_t i = 0, count = walk_count(walk, asset->input_count); i < count; i++) {
        AssetInput *input = walk->out ? &asset->inputs[i] : asset_add_input(asset, "");
        walk_path(walk, asset, &input->path);
        walk_bytes(walk, &input->size, sizeof input->size);
        walk_bytes(walk, &input->checksum, sizeof input->checksum);
    }
    for (size_t i = 0, count = walk_count(walk, asset->part_count); i < count; i++) {
        Part *part = walk->out ? &asset->parts[i] : asset_add_part(asset, PART_BYTES, span_of(""));
        Buffer *const buffers[] = BUFFERS_OF(part);
        for (size_t k = 0; k < COUNT_OF(buffers); k++) {
            walk_buffer(walk, buffers[k]);
        }
        walk_bytes(walk, &part->facts, sizeof part->facts);
    }
    walk_buffer(walk, &asset->diag.text);
    walk_bytes(walk, &asset->diag.warnings, sizeof asset->diag.warnings);
    // Warnings have paths in them, which are right only from where that build was started.
    uint32_t written_for = checksum_of((ZilchBytes){(const uint8_t *)asset->path, strlen(asset->path)}),
             kept = written_for;
    walk_bytes(walk, &kept, sizeof kept);
    walk->failed |= asset->diag.warnings > 0 && kept != written_for;
}

// ---- The file: a checksum of the rest, a key, and the asset

static void append_key(Buffer *file, const Asset *asset, const char *stamp)
{
    char *settings = memory_checked(json_dumps(asset->settings, JSON_COMPACT));
    buffer_append_le32(file, 0);
    buffer_printf(file, "%s\n%s\n%d %u %s\n", stamp, asset->listed_path, (int)asset->kind, asset->background,
                  settings);
    free(settings);
}

static uint32_t file_checksum(const Buffer *file)
{
    return checksum_of((ZilchBytes){file->data + sizeof(uint32_t), file->size - sizeof(uint32_t)});
}

static bool is_unchanged(const AssetInput *input, Diagnostics *unheard)
{
    Buffer content = {0};
    bool same = file_read(buffer_text(&input->path), input->size, &content, unheard) &&
                content.size == input->size && checksum_of(buffer_bytes(&content)) == input->checksum;
    buffer_free(&content);
    return same;
}

bool asset_cache_load(Asset *asset, const char *cache_path, const char *stamp)
{
    Buffer key = {0}, file = {0};
    Diagnostics unheard = {0};
    append_key(&key, asset, stamp);
    bool ok =
        file_read(cache_path, CACHE_MAX_SIZE, &file, &unheard) && file.size > key.size &&
        file_checksum(&file) == read_le32(file.data) &&
        memcmp(file.data + sizeof(uint32_t), key.data + sizeof(uint32_t), key.size - sizeof(uint32_t)) == 0;
    if (ok) {
        Walk walk = {.in = {file.data + key.size, file.size - key.size}};
        walk_asset(&walk, asset);
        ok = !walk.failed;
    }
    for (size_t i = 0; ok && i < asset->input_count; i++) {
        ok = is_unchanged(&asset->inputs[i], &unheard);
    }
    if (!ok) {
        asset_forget(asset);
    }
    diag_free(&unheard);
    buffer_free(&key);
    buffer_free(&file);
    return ok;
}

void asset_cache_store(Asset *asset, const char *cache_path, const char *stamp)
{
    Buffer file = {0};
    append_key(&file, asset, stamp);
    walk_asset(&(Walk){.out = &file}, asset);
    write_le32(file.data, file_checksum(&file));
    file_write(cache_path, buffer_bytes(&file), &asset->diag);
    buffer_free(&file);
}
