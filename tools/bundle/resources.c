#include "tools/bundle/resources.h"

#include <iconv.h>

#include "core/bytes.h"

void resources_make_icons(PeResource *icons, Buffer *group, const Image *icon, const uint32_t *sizes,
                          size_t count)
{
    enum { OF_ICONS = 1, PLANES = 1, BITS_PER_PIXEL = 32 };
    buffer_append_le16(group, 0);
    buffer_append_le16(group, OF_ICONS);
    buffer_append_le16(group, (uint16_t)count);
    for (size_t i = 0; i < count; i++) {
        icons[i] = (PeResource){.type = RESOURCE_ICON, .id = (uint16_t)(i + 1)};
        icon_encode_png(icon, sizes[i], &icons[i].content);
        buffer_fill(group, (uint8_t)sizes[i], 2);  // its width and height, with 0 for 256
        buffer_append_le16(group, 0);              // no palette
        buffer_append_le16(group, PLANES);
        buffer_append_le16(group, BITS_PER_PIXEL);
        buffer_append_le32(group, (uint32_t)icons[i].content.size);
        buffer_append_le16(group, icons[i].id);
    }
}

// ---- VS_VERSIONINFO: a tree of blocks, each with its size, its value's size, a kind, a key, a value and
// children

enum { BINARY, TEXT, VALUE_SIZE_AT = 2, BLOCK_ALIGNMENT = 4, US_ENGLISH = 0x409, UTF16_CODE_PAGE = 1200 };

// Appends valid UTF-8, and its closing zero, as UTF-16.
static void append_wide(Buffer *buffer, const char *text)
{
    size_t in_left = strlen(text) + 1, out_left = 2 * in_left;
    char *copy = string_format("%s", text), *in = copy, *out = (char *)buffer_extend(buffer, out_left);
    iconv_t converter = iconv_open("UTF-16LE", "UTF-8");
    memory_checked((intptr_t)converter == -1 ? NULL : converter);
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    buffer_truncate(buffer, buffer->size - out_left);
    free(copy);
}

// Returns the block's offset.
static size_t open_block(Buffer *version, const char *key, uint16_t kind, size_t value_size)
{
    pe_align(version, BLOCK_ALIGNMENT);
    size_t block = version->size;
    buffer_append_le16(version, 0);
    buffer_append_le16(version, (uint16_t)value_size);
    buffer_append_le16(version, kind);
    append_wide(version, key);
    pe_align(version, BLOCK_ALIGNMENT);
    return block;
}

static void close_block(Buffer *version, size_t block)
{
    write_le16(version->data + block, (uint16_t)(version->size - block));
}

static void append_string(Buffer *version, const char *key, const char *text)
{
    size_t block = open_block(version, key, TEXT, 0), value = version->size;
    append_wide(version, text);
    write_le16(version->data + block + VALUE_SIZE_AT, (uint16_t)((version->size - value) / 2));
    close_block(version, block);
}

void resources_make_version(Buffer *version, const char *title)
{
    // VS_FIXEDFILEINFO: its signature and format, no version numbers or flags, and an application for Windows
    // NT.
    static const uint32_t fixed[13] = {0xFEEF04BD, 0x10000, [8] = 0x40004, 1};
    size_t root = open_block(version, "VS_VERSION_INFO", BINARY, sizeof fixed);
    for (size_t i = 0; i < COUNT_OF(fixed); i++) {
        buffer_append_le32(version, fixed[i]);
    }
    size_t strings = open_block(version, "StringFileInfo", TEXT, 0);
    size_t table = open_block(version, "040904B0", TEXT, 0);  // the language and code page below
    append_string(version, "FileDescription", title);
    append_string(version, "ProductName", title);
    close_block(version, table);
    close_block(version, strings);

    size_t variables = open_block(version, "VarFileInfo", TEXT, 0);
    size_t translation = open_block(version, "Translation", BINARY, 4);
    buffer_append_le16(version, US_ENGLISH);
    buffer_append_le16(version, UTF16_CODE_PAGE);
    close_block(version, translation);
    close_block(version, variables);
    close_block(version, root);
}

// The code page makes every path UTF-8, as base/windows/ needs. The game asks for no special rights.
void resources_make_manifest(Buffer *manifest)
{
    buffer_printf(manifest,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n"
                  "<assembly manifestVersion=\"1.0\" xmlns=\"urn:schemas-microsoft-com:asm.v1\">\n"
                  "  <assemblyIdentity type=\"win32\" name=\"Zilch.Game\" version=\"1.0.0.0\"/>\n"
                  "  <application xmlns=\"urn:schemas-microsoft-com:asm.v3\"><windowsSettings>\n"
                  "    <activeCodePage "
                  "xmlns=\"http://schemas.microsoft.com/SMI/2019/WindowsSettings\">UTF-8</activeCodePage>\n"
                  "  </windowsSettings></application>\n"
                  "  <trustInfo xmlns=\"urn:schemas-microsoft-com:asm.v3\"><security><requestedPrivileges>\n"
                  "    <requestedExecutionLevel level=\"asInvoker\" uiAccess=\"false\"/>\n"
                  "  </requestedPrivileges></security></trustInfo>\n"
                  "</assembly>\n");
}
