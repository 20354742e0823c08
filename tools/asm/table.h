// A hash table from text to pointers, in an arena. One table holds many scopes: a key is a scope and a text.
#ifndef ZILCH_ASM_TABLE_H
#define ZILCH_ASM_TABLE_H

#include "base/arena.h"

typedef struct Table {
    bool ignores_case;
    struct TableEntry *entries;
    size_t count, capacity;
} Table;

// What is stored under a key, or NULL.
void *asm_table_find(const Table *table, const void *scope, Span text);

// Stores a pointer under a key that is not yet in the table. The text must outlive the table.
void asm_table_add(Arena *arena, Table *table, const void *scope, Span text, void *content);

#endif
