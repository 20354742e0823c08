#include "tools/bundle/pe.h"

#include "core/bytes.h"

enum { HEADER_POINTER_AT = 0x3C, PE32_PLUS = 0x20B, MAX_ALIGNMENT = 1 << 16 };

// From the signature "PE".
enum {
    SECTION_COUNT_AT = 6,
    OPTIONAL_SIZE_AT = 20,
    OPTIONAL_AT = 24,
    DATA_SIZE_AT = OPTIONAL_AT + 8,
    SECTION_ALIGNMENT_AT = OPTIONAL_AT + 32,
    FILE_ALIGNMENT_AT = OPTIONAL_AT + 36,
    IMAGE_SIZE_AT = OPTIONAL_AT + 56,
    HEADERS_SIZE_AT = OPTIONAL_AT + 60,
    CHECKSUM_AT = OPTIONAL_AT + 64,
    RESOURCE_TABLE_AT = OPTIONAL_AT + 128,
    LEAST_HEADER_SIZE = RESOURCE_TABLE_AT + 8,
};

// A section's header.
enum {
    MEMORY_SIZE_AT = 8,
    ADDRESS_AT = 12,
    FILE_SIZE_AT = 16,
    FILE_OFFSET_AT = 20,
    FLAGS_AT = 36,
    SECTION_HEADER_SIZE = 40,
    READ_ONLY_DATA = 0x40000040,
};

// The tree of resources has three levels of tables: types, ids and languages.
enum {
    ENTRY_COUNT_AT = 14,
    TABLE_SIZE = 16,
    ENTRY_SIZE = 8,
    LEAF_SIZE = 16,
    NEUTRAL_LANGUAGE = 0,
    DATA_ALIGNMENT = 8
};
#define LEADS_TO_TABLE UINT32_C(0x80000000)

static size_t rounded_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

void pe_align(Buffer *buffer, size_t alignment)
{
    buffer_fill(buffer, 0, rounded_up(buffer->size, alignment) - buffer->size);
}

// ---- The tree

// Appends an empty table with room for some entries, and returns its offset.
static uint32_t add_table(Buffer *tree, size_t room)
{
    uint32_t table = (uint32_t)tree->size;
    buffer_fill(tree, 0, TABLE_SIZE + room * ENTRY_SIZE);
    return table;
}

static void add_entry(Buffer *tree, uint32_t table, uint32_t key, uint32_t target)
{
    uint16_t count = read_le16(tree->data + table + ENTRY_COUNT_AT);
    uint8_t *entry = tree->data + table + TABLE_SIZE + count * ENTRY_SIZE;
    write_le32(entry, key);
    write_le32(entry + 4, target);
    write_le16(tree->data + table + ENTRY_COUNT_AT, (uint16_t)(count + 1));
}

// `address` is where the tree will be in the program's memory.
static void make_tree(Buffer *tree, const PeResource *resources, size_t count, uint32_t address)
{
    uint32_t types = add_table(tree, count), ids = 0, *leaves = memory_new(count, sizeof *leaves);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || resources[i].type != resources[i - 1].type) {
            ids = add_table(tree, count - i);
            add_entry(tree, types, resources[i].type, ids | LEADS_TO_TABLE);
        }
        uint32_t languages = add_table(tree, 1);
        add_entry(tree, ids, resources[i].id, languages | LEADS_TO_TABLE);
        leaves[i] = (uint32_t)tree->size;
        add_entry(tree, languages, NEUTRAL_LANGUAGE, leaves[i]);
        buffer_fill(tree, 0, LEAF_SIZE);
    }
    for (size_t i = 0; i < count; i++) {
        write_le32(tree->data + leaves[i], address + (uint32_t)tree->size);
        write_le32(tree->data + leaves[i] + 4, (uint32_t)resources[i].content.size);
        buffer_append(tree, resources[i].content.data, resources[i].content.size);
        pe_align(tree, DATA_ALIGNMENT);
    }
    free(leaves);
}

// ---- The program

static bool is_alignment(uint32_t value)
{
    return value >= 2 && value <= MAX_ALIGNMENT && (value & (value - 1)) == 0;
}

// Finds the offsets of the signature and of the place after the last section's header.
static bool find_headers(const Buffer *program, size_t *header_at, size_t *section_at)
{
    if (program->size < HEADER_POINTER_AT + LEAST_HEADER_SIZE) {
        return false;
    }
    *header_at = read_le32(program->data + HEADER_POINTER_AT);
    if (*header_at > program->size - LEAST_HEADER_SIZE) {
        return false;
    }
    const uint8_t *header = program->data + *header_at;
    size_t at = *header_at + OPTIONAL_AT + read_le16(header + OPTIONAL_SIZE_AT);
    size_t room = read_le32(header + HEADERS_SIZE_AT);
    *section_at = at + (size_t)read_le16(header + SECTION_COUNT_AT) * SECTION_HEADER_SIZE;
    bool ok = memcmp(header, "PE\0", 4) == 0 && read_le16(header + OPTIONAL_AT) == PE32_PLUS &&
              is_alignment(read_le32(header + SECTION_ALIGNMENT_AT)) &&
              is_alignment(read_le32(header + FILE_ALIGNMENT_AT)) && room <= program->size &&
              *section_at + SECTION_HEADER_SIZE <= room;
    for (; ok && at < *section_at; at += SECTION_HEADER_SIZE) {
        const uint8_t *section = program->data + at;
        ok = (uint64_t)read_le32(section + FILE_OFFSET_AT) + read_le32(section + FILE_SIZE_AT) <=
             program->size;
    }
    return ok;
}

// The file's 16-bit words, with each carry added back in, plus its size.
static uint32_t checksum(const Buffer *program)
{
    uint64_t sum = 0;
    for (size_t at = 0; at < program->size; at += 2) {
        sum += read_le16(program->data + at);
    }
    while (sum > UINT16_MAX) {
        sum = (sum & UINT16_MAX) + (sum >> 16);
    }
    return (uint32_t)(sum + program->size);
}

bool pe_add_resources(Buffer *program, const PeResource *resources, size_t count)
{
    size_t header_at, section_at;
    if (!find_headers(program, &header_at, &section_at)) {
        return false;
    }
    uint32_t file_alignment = read_le32(program->data + header_at + FILE_ALIGNMENT_AT);
    uint32_t address = read_le32(program->data + header_at + IMAGE_SIZE_AT);
    Buffer tree = {0};
    make_tree(&tree, resources, count, address);
    uint32_t size = (uint32_t)tree.size;
    pe_align(program, file_alignment);
    uint32_t offset = (uint32_t)program->size;
    buffer_append(program, tree.data, size);
    pe_align(program, file_alignment);
    uint32_t file_size = (uint32_t)program->size - offset;
    buffer_free(&tree);

    uint8_t *header = program->data + header_at, *section = program->data + section_at;
    memset(section, 0, SECTION_HEADER_SIZE);
    memcpy(section, ".rsrc", sizeof ".rsrc");
    write_le32(section + MEMORY_SIZE_AT, size);
    write_le32(section + ADDRESS_AT, address);
    write_le32(section + FILE_SIZE_AT, file_size);
    write_le32(section + FILE_OFFSET_AT, offset);
    write_le32(section + FLAGS_AT, READ_ONLY_DATA);

    write_le16(header + SECTION_COUNT_AT, (uint16_t)(read_le16(header + SECTION_COUNT_AT) + 1));
    write_le32(header + DATA_SIZE_AT, read_le32(header + DATA_SIZE_AT) + file_size);
    write_le32(header + IMAGE_SIZE_AT,
               address + (uint32_t)rounded_up(size, read_le32(header + SECTION_ALIGNMENT_AT)));
    write_le32(header + RESOURCE_TABLE_AT, address);
    write_le32(header + RESOURCE_TABLE_AT + 4, size);
    write_le32(header + CHECKSUM_AT, 0);
    write_le32(header + CHECKSUM_AT, checksum(program));
    return true;
}
