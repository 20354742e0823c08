// Open addressing with linear probing, never more than half full.
#include "tools/asm/table.h"

#include <strings.h>

enum { FIRST_CAPACITY = 64, CASE_BIT = 0x20 };

typedef struct TableEntry {
    const void *scope;
    const char *text;
    uint32_t length, hash;
    void *content;  // NULL in an empty entry
} TableEntry;

// FNV-1a, seeded with the scope, and with the high bits folded down at the end.
static uint32_t hash_of(const Table *table, const void *scope, Span text)
{
    uint64_t hash = (uintptr_t)scope * 0x9E3779B97F4A7C15 ^ 0xCBF29CE484222325;
    uint8_t fold = table->ignores_case ? CASE_BIT : 0;
    for (size_t i = 0; i < text.length; i++) {
        hash = (hash ^ ((uint8_t)text.start[i] | fold)) * 0x100000001B3;
    }
    return (uint32_t)(hash ^ hash >> 32);
}

static bool same_text(const Table *table, const char *stored, Span text)
{
    size_t i = 0;
    while (i < text.length && stored[i] == text.start[i]) {
        i++;
    }
    return i == text.length || (table->ignores_case && strncasecmp(stored, text.start, text.length) == 0);
}

void *asm_table_find(const Table *table, const void *scope, Span text)
{
    if (table->count == 0) {
        return NULL;
    }
    uint32_t hash = hash_of(table, scope, text);
    for (size_t i = hash;; i++) {
        const TableEntry *entry = &table->entries[i & (table->capacity - 1)];
        if (!entry->content || (entry->hash == hash && entry->scope == scope &&
                                entry->length == text.length && same_text(table, entry->text, text))) {
            return entry->content;
        }
    }
}

static void insert(Table *table, TableEntry entry)
{
    size_t mask = table->capacity - 1, i = entry.hash & mask;
    while (table->entries[i].content) {
        i = (i + 1) & mask;
    }
    table->entries[i] = entry;
}

void asm_table_add(Arena *arena, Table *table, const void *scope, Span text, void *content)
{
    if (++table->count * 2 > table->capacity) {
        Table old = *table;
        table->capacity = old.capacity ? old.capacity * 2 : FIRST_CAPACITY;
        table->entries = arena_new(arena, table->capacity, sizeof(TableEntry));
        for (size_t i = 0; i < old.capacity; i++) {
            if (old.entries[i].content) {
                insert(table, old.entries[i]);
            }
        }
    }
    insert(table,
           (TableEntry){scope, text.start, (uint32_t)text.length, hash_of(table, scope, text), content});
}
