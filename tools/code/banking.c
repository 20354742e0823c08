// Chooses what goes out to banks, when the program is too large to be all in view.
//
// Any function can, since calls and pointers reach it through its gate. A constant can only go along with all
// the functions that read it, and only if no pointer to it escapes them and the functions that they lend it
// to: that makes a group. Constants go as long as there is need, the largest first. Then the most called
// groups come back into any room that is left, and the rest fill the banks in the order of the sources, which
// keeps a file's functions together.
#include <string.h>

#include "tools/code/escapes.h"
#include "tools/code/link.h"

typedef struct Node {
    Piece *piece;
    LIST_OF(struct Node *) users;  // the other pieces that point to it, each once
    struct Node *leader;           // of its group; a leader has itself
    const struct Node *visitor;

    // Of a leader.
    uint32_t group_size, functions, callers;
    bool is_home, has_bank;
    unsigned bank;
} Node;

typedef LIST_OF(Node *) Nodes;

typedef struct Banking {
    Link *link;
    Build *b;
    Node *nodes;        // by piece
    Escapes **escapes;  // by unit, once read
    int64_t room;       // at home, if every function that may leave does so and needs a gate
    uint32_t used[ZILCH_MAX_BANKS];
} Banking;

static Node *leader_of(Node *node)
{
    while (node->leader != node) {
        node = node->leader = node->leader->leader;
    }
    return node;
}

static void list_users(Banking *k)
{
    const Link *link = k->link;
    for (size_t i = 0; i < link->pieces.count; i++) {
        const Piece *piece = link->pieces.items[i];
        for (size_t f = 0; f < piece->fixups.count; f++) {
            const Piece *target = fixup_target(&piece->fixups.items[f]);
            Node *node = target && target != piece ? &k->nodes[target->index] : NULL;
            if (node &&
                (node->users.count == 0 || node->users.items[node->users.count - 1] != &k->nodes[i])) {
                LIST_ADD(k->b->arena, node->users) = &k->nodes[i];
            }
        }
    }
}

// ---- Constants

static bool is_authors(void *context, const char *name)
{
    const Link *link = context;
    const Name *found = asm_table_find(&link->definitions, NULL, span_of(build_format(link->b, "_%s", name)));
    for (size_t i = 0; i < link->pieces.count; i++) {  // it may be static
        if (span_equals(link->pieces.items[i]->label, name)) {
            return true;
        }
    }
    return found && !found->object->is_library;
}

static Escapes *escapes_of(Banking *k, const Unit *unit)
{
    Escapes **escapes = &k->escapes[unit - k->b->units.items];
    *escapes = *escapes ? *escapes : escapes_read(k->b, unit, is_authors, k->link);
    return *escapes;
}

static const char *pointer_taken_at(Build *b, UnitLine where)
{
    return build_format(b, "%s:%zu may keep a pointer to it", build_shown_path(b, where.path), where.number);
}

// What keeps a constant from going along with one of its users, or NULL.
static const char *objection_of(Banking *k, const Piece *constant, const Piece *user, Loans *loans)
{
    Build *b = k->b;
    if (!user->is_banked || user->kind != PIECE_FUNCTION) {
        return user == k->link->assembly ? "the assembly uses it"
               : user->label.length
                   ? build_format(b,
                                  user->kind == PIECE_CONSTANT ? "\"%.*s\" points to it"
                                                               : "\"%.*s\" uses it, and stays too",
                                  SPAN_ARGS(user->label))
                   : "a variable points to it";
    }
    UnitLine where;
    return escapes_has(escapes_of(k, user->object->unit), constant->label, loans, &where)
               ? pointer_taken_at(b, where)
               : NULL;
}

// The C file with the function that a loan goes to, or NULL.
static const Unit *unit_of_borrower(Banking *k, Loan loan)
{
    if (escapes_defines(escapes_of(k, loan.caller), loan.function)) {
        return loan.caller;
    }
    const char *wanted = build_format(k->b, "_%.*s", SPAN_ARGS(loan.function));
    for (size_t i = 0; i < k->link->objects.count; i++) {
        const Object *object = k->link->objects.items[i];
        for (size_t n = 0; object->unit == loan.caller && n < object->names.count; n++) {
            const Name *name = object->names.items[n];
            if (name->meaning && span_equals(name->text, wanted)) {
                return name->meaning->object->unit;
            }
        }
    }
    return NULL;
}

// Follows the loans, and those that they lead to. Lists the borrowers that may be in a bank.
static const char *objection_of_loans(Banking *k, Loans *loans, Nodes *borrowers)
{
    Build *b = k->b;
    Table seen = {0};
    for (size_t i = 0; i < loans->count; i++) {
        Loan loan = loans->items[i];
        const Unit *unit = unit_of_borrower(k, loan);
        Span key = span_of(build_format(b, "%.*s %u", SPAN_ARGS(loan.function), loan.argument));
        if (unit && asm_table_find(&seen, unit, key)) {
            continue;
        }
        if (!unit || escapes_from_loan(escapes_of(k, unit), loan, loans)) {
            return pointer_taken_at(b, loan.line);
        }
        asm_table_add(b->arena, &seen, unit, key, k);
        // An inline function may have no code in its unit, and then any call goes to the public one.
        const char *symbol = build_format(b, "_%.*s", SPAN_ARGS(loan.function)), *label = symbol + 1;
        const Name *public = asm_table_find(&k->link->definitions, NULL, span_of(symbol));
        const Piece *function = public ? public->piece : NULL;
        for (size_t p = 0; p < k->link->pieces.count; p++) {
            const Piece *piece = k->link->pieces.items[p];
            if (piece->object->unit == unit && span_equals(piece->label, label)) {
                function = piece;
            }
        }
        if (function && function->is_banked && function->kind == PIECE_FUNCTION) {
            LIST_ADD(b->arena, *borrowers) = &k->nodes[function->index];
        }
    }
    return NULL;
}

// The bytes that a function's group would add to a constant's.
static uint32_t visit(Node *function, const Node *constant)
{
    Node *leader = leader_of(function);
    uint32_t size = leader->visitor == constant ? 0 : leader->group_size;
    leader->visitor = constant;
    return size;
}

// A borrower sees the constant if it is in the same bank, or at home. A small one that is in no group stays
// at home, where it can serve other constants too.
static void try_constant(Banking *k, Node *node)
{
    Piece *piece = node->piece;
    uint32_t size = piece->size;
    Loans loans = {0};
    Nodes borrowers = {0};
    piece->why = size > ZILCH_BANK_SIZE ? "it is larger than a bank" : NULL;
    for (size_t i = 0; i < node->users.count && !piece->why; i++) {
        piece->why = objection_of(k, piece, node->users.items[i]->piece, &loans);
        size += visit(node->users.items[i], node);
    }
    piece->why = piece->why ? piece->why : objection_of_loans(k, &loans, &borrowers);
    for (size_t i = 0; i < borrowers.count; i++) {
        Node *borrower = borrowers.items[i];
        size +=
            borrower->leader != borrower || borrower->group_size > piece->size ? visit(borrower, node) : 0;
    }
    if (!piece->why && size > ZILCH_BANK_SIZE) {
        piece->why = "one bank cannot hold it, the functions that read it and their other constants";
    }
    if (piece->why) {
        return;
    }
    for (size_t i = 0; i < node->users.count; i++) {
        leader_of(node->users.items[i])->leader = node;
    }
    for (size_t i = 0; i < borrowers.count; i++) {
        Node *leader = leader_of(borrowers.items[i]);
        if (leader == node || leader->visitor == node) {
            leader->leader = node;
        } else if (leader->piece->is_banked) {
            leader->piece->is_banked = false;
            leader->piece->why = "functions in banks lend it their constants";
            k->room -= (int64_t)leader->piece->size - GATE_SIZE;
        }
    }
    node->group_size = size;
    piece->is_banked = true;
    k->room += piece->size;
}

static int larger_first(const void *left, const void *right)
{
    const Piece *a = (*(Node *const *)left)->piece, *b = (*(Node *const *)right)->piece;
    return a->size != b->size ? (a->size > b->size ? -1 : 1) : a->index < b->index ? -1 : 1;
}

static void move_constants(Banking *k)
{
    Nodes constants = {0};
    for (size_t i = 0; i < k->link->pieces.count; i++) {
        if (k->nodes[i].piece->kind == PIECE_CONSTANT && !piece_is_string(k->nodes[i].piece)) {
            LIST_ADD(k->b->arena, constants) = &k->nodes[i];
        }
    }
    if (constants.count > 0) {
        qsort(constants.items, constants.count, sizeof(Node *), larger_first);
    }
    for (size_t i = 0; i < constants.count && k->room < 0; i++) {
        try_constant(k, constants.items[i]);
    }
}

// ---- Groups

// By callers for each byte.
static int more_called_first(const void *left, const void *right)
{
    const Node *a = *(Node *const *)left, *b = *(Node *const *)right;
    uint64_t first = (uint64_t)a->callers * b->group_size, second = (uint64_t)b->callers * a->group_size;
    return first != second ? (first > second ? -1 : 1) : a < b ? -1 : 1;
}

static bool may_leave(const Piece *piece)
{
    return piece->is_banked && piece->kind != PIECE_SECTION;
}

static void bring_back(Banking *k)
{
    Nodes leaders = {0};
    for (size_t i = 0; i < k->link->pieces.count; i++) {
        Node *node = &k->nodes[i], *leader = leader_of(node);
        if (may_leave(node->piece) && node->piece->kind == PIECE_FUNCTION) {
            leader->functions++;
            leader->callers += (uint32_t)node->users.count;
        }
        if (may_leave(node->piece) && leader == node) {
            LIST_ADD(k->b->arena, leaders) = node;
        }
    }
    if (leaders.count > 0) {
        qsort(leaders.items, leaders.count, sizeof(Node *), more_called_first);
    }
    for (size_t i = 0; i < leaders.count; i++) {
        Node *leader = leaders.items[i];
        int64_t cost = (int64_t)leader->group_size - GATE_SIZE * (int64_t)leader->functions;
        leader->is_home = cost <= k->room;
        k->room -= leader->is_home ? cost : 0;
    }
}

static bool choose_bank(Banking *k, Node *leader)
{
    const Piece *piece = leader->piece;
    for (unsigned bank = 0; bank < ZILCH_MAX_BANKS; bank++) {
        if (k->used[bank] + leader->group_size <= ZILCH_BANK_SIZE) {
            k->used[bank] += leader->group_size;
            leader->bank = bank;
            return leader->has_bank = true;
        }
    }
    unsigned assets = k->b->options->first_free_bank;
    diag_error(k->b->diag, link_place(k->link, piece, 0, piece->label),
               "the ROM is full: none of its %d banks has the %u bytes that \"%.*s\" needs", ZILCH_MAX_BANKS,
               leader->group_size, SPAN_ARGS(piece->label));
    diag_help(k->b->diag, "the assets take %u banks: remove some of them, or some code",
              assets > CODE_HOME_BANKS ? assets - CODE_HOME_BANKS : 0);
    return false;
}

static bool fill_banks(Banking *k)
{
    const Link *link = k->link;
    for (unsigned bank = 0; bank < ZILCH_MAX_BANKS; bank++) {
        bool is_taken =
            bank < link->home_slots || (bank >= CODE_HOME_BANKS && bank < k->b->options->first_free_bank);
        k->used[bank] = is_taken ? ZILCH_BANK_SIZE + 1 : 0;
    }
    for (size_t i = 1; i < link->program.sections.count; i++) {
        k->used[link->program.sections.items[i].start.bank] = ZILCH_BANK_SIZE + 1;
    }
    uint32_t filled[ZILCH_MAX_BANKS] = {0};
    for (size_t i = 0; i < link->pieces.count; i++) {
        Piece *piece = link->pieces.items[i];
        Node *leader = leader_of(&k->nodes[i]);
        if (!may_leave(piece)) {
            continue;
        }
        if (leader->is_home) {
            piece->is_banked = false;
            continue;
        }
        if (!leader->has_bank && !choose_bank(k, leader)) {
            return false;
        }
        piece->is_placed = true;
        piece->bank = leader->bank;
        piece->address = link->window * ZILCH_BANK_SIZE + filled[piece->bank];
        filled[piece->bank] += piece->size;
    }
    return true;
}

bool banking_move_out(Link *link, int64_t room)
{
    Build *b = link->b;
    Banking k = {.link = link,
                 .b = b,
                 .nodes = arena_new(b->arena, link->pieces.count, sizeof(Node)),
                 .escapes = arena_new(b->arena, b->units.count, sizeof(Escapes *)),
                 .room = room};
    for (size_t i = 0; i < link->pieces.count; i++) {
        Piece *piece = link->pieces.items[i];
        k.nodes[i] = (Node){.piece = piece, .leader = &k.nodes[i], .group_size = piece->size};
        if (piece->kind == PIECE_FUNCTION && piece->size > ZILCH_BANK_SIZE) {
            piece->why = "it is larger than a bank";
        } else if (piece->kind == PIECE_FUNCTION) {
            piece->is_banked = true;
            k.room += (int64_t)piece->size - GATE_SIZE;
        }
    }
    list_users(&k);
    move_constants(&k);
    bring_back(&k);
    return fill_banks(&k);
}
