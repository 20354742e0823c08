// Places sections in banks. Only the source's order decides, so the same source gives the same ROM.
#include "tools/asm/expressions.h"
#include "tools/asm/names.h"
#include "tools/asm/sections.h"

enum { LAST_SLOT = ROM_SPACE - ZILCH_BANK_SIZE };

static const Range number_range = {"a bank's number", 0, ZILCH_MAX_BANKS - 1, false, NULL};
static const Range slot_range = {"a bank's address", 0, LAST_SLOT, false, NULL};

typedef struct Layout {
    Assembly *a;
    Bank *by_number[ZILCH_MAX_BANKS];
    int32_t main_banks;  // the main program has the first so many
} Layout;

static bool read_number(Assembly *a, const Token **at, const Range *range, Value *value)
{
    ++*at;
    *value = asm_read_expression(a, at);
    return asm_check_now(a, *value, range);
}

// bank: "#bank" NAME ["=" number] ["," address]
static bool read_bank(Layout *layout, Bank *bank)
{
    Assembly *a = layout->a;
    const Token *at = bank->definition;
    Value number = {.number = ASM_NO_BANK}, address = {.number = LAST_SLOT};
    if ((at->kind == TOKEN_ASSIGN && at->number == LD && !read_number(a, &at, &number_range, &number)) ||
        (at->kind == TOKEN_COMMA && !read_number(a, &at, &slot_range, &address)) ||
        !asm_expect(a, &at, TOKEN_END, "\"= number\", \", address\" or the end of the line")) {
        return false;
    }
    if (address.number % ZILCH_BANK_SIZE != 0) {
        return asm_error(a, address.where, "a bank runs at $0000, $2000, $4000 or $6000");
    }
    bank->address = address.number;
    bank->number = number.number;
    if (bank->number == ASM_NO_BANK) {
        return true;
    }
    if (bank->number < layout->main_banks) {
        return asm_error(a, number.where, "bank %d holds the main program, which runs to $%04zX",
                         bank->number, a->main.bytes.count - 1);
    }
    const Bank *other = layout->by_number[bank->number];
    if (other) {
        asm_error(a, number.where, "bank %d already has a name", bank->number);
        asm_note(a, other->symbol->where, "it gets it here");
        return false;
    }
    layout->by_number[bank->number] = bank;
    return true;
}

static bool choose_number(Layout *layout, Bank *bank, const Symbol *for_whom)
{
    unsigned lowest = layout->a->options->first_free_bank;
    for (unsigned number = (unsigned)layout->main_banks; number < ZILCH_MAX_BANKS; number++) {
        if (number >= lowest && !layout->by_number[number]) {
            layout->by_number[number] = bank;
            bank->number = (int32_t)number;
            return true;
        }
    }
    return asm_fatal(layout->a, for_whom->where, "there is no bank left for \"%.*s\": a ROM has at most %d",
                     SPAN_ARGS(for_whom->name), ZILCH_MAX_BANKS);
}

static Bank *find_named_bank(Assembly *a, const Section *section)
{
    const Token *name = section->bank_name;
    const Symbol *symbol = asm_find(a, NULL, token_text(name));
    if (!symbol || symbol->kind != SYMBOL_BANK) {
        Suggestion suggestion = {.word = token_text(name)};
        asm_error(a, name->where, "there is no bank \"%.*s\"", SPAN_ARGS(suggestion.word));
        asm_offer_names(a, SYMBOL_BANK, &suggestion);
        if (!diag_suggest(a->diag, &suggestion)) {
            diag_help(a->diag, "declare it with \"#bank %.*s\"", SPAN_ARGS(suggestion.word));
        }
        return NULL;
    }
    int32_t left = ZILCH_BANK_SIZE - symbol->bank->used;
    if (section->size > left) {
        asm_error(a, section->symbol->where,
                  "the section \"%.*s\" has %d bytes, but the bank \"%.*s\" has only %d left",
                  SPAN_ARGS(section->symbol->name), section->size, SPAN_ARGS(symbol->name), left);
        diag_help(a->diag, "move a section to another bank");
        return NULL;
    }
    return symbol->bank;
}

// The first nameless bank with room, or a new one.
static Bank *find_room(Layout *layout, const Section *section)
{
    for (int number = 0; number < ZILCH_MAX_BANKS; number++) {
        Bank *bank = layout->by_number[number];
        if (bank && !bank->symbol && bank->used + section->size <= ZILCH_BANK_SIZE) {
            return bank;
        }
    }
    Assembly *a = layout->a;
    Bank *bank = ARENA_NEW(a->arena, Bank);
    bank->address = LAST_SLOT;
    LIST_ADD(a->arena, a->banks) = bank;
    return choose_number(layout, bank, section->symbol) ? bank : NULL;
}

static bool place_section(Layout *layout, Section *section)
{
    Assembly *a = layout->a;
    section->size = (int32_t)section->bytes.count;
    if (section->size > ZILCH_BANK_SIZE) {
        asm_error(a, section->symbol->where, "the section \"%.*s\" has %d bytes, but a bank holds %d",
                  SPAN_ARGS(section->symbol->name), section->size, ZILCH_BANK_SIZE);
        diag_help(a->diag, "split it into smaller sections");
        return false;
    }
    section->bank = section->bank_name ? find_named_bank(a, section) : find_room(layout, section);
    if (section->bank) {
        section->address = section->bank->address + section->bank->used;
        section->bank->used += section->size;
    }
    return section->bank != NULL;
}

static bool place_sections(Assembly *a)
{
    size_t end = a->main.bytes.count;
    if (end > ROM_SPACE) {
        Location where =
            a->banks.count ? a->banks.items[0]->symbol->where : a->sections.items[0]->symbol->where;
        asm_error(a, where, "with banks, the main program must end by $7FFF, but it runs to $%04zX", end - 1);
        diag_help(a->diag, "move more of it into sections");
        return false;
    }
    Layout layout = {.a = a, .main_banks = (int32_t)(end + ZILCH_BANK_SIZE - 1) / ZILCH_BANK_SIZE};
    bool ok = true;
    for (size_t i = 0; i < a->banks.count && !asm_must_stop(a); i++) {
        ok &= read_bank(&layout, a->banks.items[i]);
    }
    for (size_t i = 0; i < a->banks.count && ok; i++) {
        Bank *bank = a->banks.items[i];
        ok = bank->number != ASM_NO_BANK || choose_number(&layout, bank, bank->symbol);
    }
    for (size_t i = 0; i < a->sections.count && !asm_must_stop(a); i++) {
        ok &= place_section(&layout, a->sections.items[i]);
    }
    return ok;
}

// While a section runs, its bank fills its slot. Whatever else has an address in that slot is not there.
static void check_reach(Assembly *a, const Reach *reach)
{
    const Bank *bank = reach->from->bank;
    const Section *section = reach->target->section;
    AsmAddress target = asm_locate(*reach->target);
    if (section->bank == bank || target.address / ZILCH_BANK_SIZE != bank->address / ZILCH_BANK_SIZE) {
        return;
    }
    a->expansion = reach->expansion;
    asm_error(a, reach->where,
              "this is at $%04X in bank %d, but the section's own bank %d is at that address", target.address,
              target.bank, bank->number);
    diag_help(a->diag, section->bank ? "put both sections in one #bank, or give one bank another address"
                                     : "the main program must not reach the address of this section's #bank");
    a->expansion = &a->outermost;
}

void asm_lay_out(Assembly *a)
{
    if ((a->banks.count > 0 || a->sections.count > 0) && !place_sections(a)) {
        return;
    }
    for (size_t i = 0; i < a->reaches.count && !asm_must_stop(a); i++) {
        check_reach(a, &a->reaches.items[i]);
    }
    asm_resolve(a);
    for (const Patch *patch = a->patches.items; patch && patch < a->patches.items + a->patches.count;
         patch++) {
        for (unsigned i = 0; i < patch->size; i++) {
            patch->position.section->bytes.items[patch->position.offset + i] =
                (uint8_t)(asm_resolved(patch->formula, 0) >> 8 * i);
        }
    }
}
