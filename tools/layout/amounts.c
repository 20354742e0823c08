// Works out the sums that a layout's amounts are, and finds what they name.
//
//     sum     = product {("+" | "-") product}
//     product = term {("*" | "/") term}
//     term    = (number | "(" sum ")" | ("max" | "min") "(" sum {"," sum} ")" | name) [unit]
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/identifier.h"
#include "tools/layout/stages.h"

enum { MAX_DEPTH = 1000, KIB = 1024 };

// A plain number counts the memory's units once it meets a size, or is the result.
typedef struct Quantity {
    int64_t number;
    bool is_bytes;
    const Region *grower;
} Quantity;

typedef struct Sum {
    Layout *layout;
    Written written;
    AmountContext context;
    const char *text, *next;
    bool failed;
} Sum;

static Quantity read_sum(Sum *sum);

// ---- Names

bool layout_descend(Layout *layout, Span span)
{
    if (layout->depth < MAX_DEPTH) {
        layout->depth++;
        return true;
    }
    diag_error(layout->diag, layout_place_of(layout, span),
               "working this out takes more than %d brackets and steps to later regions", MAX_DEPTH);
    diag_help(layout->diag, "list each region after those that it is placed by");
    return false;
}

void layout_rest_on(Layout *layout, Basis *basis)
{
    if (layout->basis) {
        LIST_ADD(&layout->arena, layout->basis->others) = basis;
    }
}

const LayoutAssets *layout_assets(Layout *layout)
{
    if (!layout->asked_for_assets && layout->options.find_assets) {
        layout->assets = layout->options.find_assets(layout->options.context);
    }
    layout->asked_for_assets = true;
    return layout->assets;
}

Region *layout_seek_region(const Layout *layout, AmountContext context, Span name)
{
    for (const Region *scope = context.scope; context.memory; scope = scope->holder) {
        Buffer identifier = {0};
        buffer_printf(&identifier, "%s", scope ? scope->identifier : context.memory->identifier);
        size_t bare = identifier.size;
        identifier_append(&identifier, name);
        const json_t *number =
            identifier.size > bare ? json_object_get(layout->region_numbers, buffer_text(&identifier)) : NULL;
        Region *region = number ? layout->regions.items[json_integer_value(number)] : NULL;
        buffer_free(&identifier);
        if (region && region->memory == context.memory) {
            return region;
        }
        if (!scope) {
            break;
        }
    }
    return NULL;
}

Region *layout_find_region(Layout *layout, AmountContext context, Span name, Span span)
{
    Region *found = layout_seek_region(layout, context, name);
    if (found || diag_is_full(layout->diag)) {
        return found;
    }
    Suggestion suggestion = {.word = name};
    const Region *namesake = NULL;
    for (size_t i = 0; i < context.memory->regions.count; i++) {
        const Region *region = context.memory->regions.items[i];
        suggestion_offer(&suggestion, span_of(region->holder == context.scope ? region->name : region->path));
        namesake = span_is(name, region->name) ? region : namesake;
    }
    suggestion.best = namesake ? span_of(namesake->path) : suggestion.best;
    diag_error(layout->diag, layout_place_of(layout, span), "there is no region called \"%.*s\" in \"%s\"",
               SPAN_ARGS(name), context.memory->name);
    if (!diag_suggest(layout->diag, &suggestion)) {
        diag_help(layout->diag, "name a region of the same memory, or a part as \"region.part\"");
    }
    return NULL;
}

// ---- Reading

// Where a piece of the sum is in the file. Escapes shift the text, so then it is the whole string.
static Span span_in_file(const Sum *sum, Span piece)
{
    Span whole = sum->written.text;
    bool is_literal =
        json_is_string(sum->written.value) && whole.length == json_string_length(sum->written.value) + 2;
    return is_literal ? (Span){whole.start + 1 + (piece.start - sum->text), piece.length} : whole;
}

// Reports a sum's first mistake only, and returns whether this is it.
static bool fail(Sum *sum, Span piece, const char *message, const char *remedy)
{
    if (sum->failed) {
        return false;
    }
    Diagnostics *diag = sum->layout->diag;
    sum->failed = true;
    if (sum->written.text.start) {
        diag_error(diag, layout_place_of(sum->layout, span_in_file(sum, piece)), "%s", message);
    } else {
        diag_error(diag, NOWHERE, "in the setting \"%s\", %s", sum->text, message);
    }
    if (remedy) {
        diag_help(diag, "%s", remedy);
    }
    return true;
}

static bool take(Sum *sum, char mark)
{
    sum->next += strspn(sum->next, " \t");
    bool found = *sum->next == mark && !sum->failed;
    sum->next += found && mark;
    return found;
}

static Span peek_word(Sum *sum)
{
    sum->next += strspn(sum->next, " \t");
    Span word = {sum->next, 0};
    for (unsigned char c; (c = (unsigned char)word.start[word.length]) != 0; word.length++) {
        if (!isalnum(c) && c < 0x80 && !strchr("_.$", c)) {
            break;
        }
    }
    return word;
}

static Span since(const Sum *sum, const char *start)
{
    return span_trim((Span){start, (size_t)(sum->next - start)});
}

static Quantity within_limit(Sum *sum, Quantity quantity, const char *start)
{
    if (quantity.number > LAYOUT_MAX_NUMBER || quantity.number < -LAYOUT_MAX_NUMBER) {
        fail(sum, since(sum, start), "this number is too large",
             "numbers, and sizes in bytes, go up to 2147483647");
        quantity.number = 0;
    }
    return quantity;
}

static Quantity in_bytes(Sum *sum, Quantity quantity, const char *start)
{
    if (!quantity.is_bytes && sum->context.memory && !sum->context.is_address) {
        quantity.number *= sum->context.memory->unit_bytes;
    }
    quantity.is_bytes = true;
    return within_limit(sum, quantity, start);
}

static Quantity from_figure(Sum *sum, Figure figure, bool is_bytes)
{
    sum->failed |= figure.stage != STAGE_KNOWN;
    return (Quantity){sum->failed ? 0 : figure.value, is_bytes, figure.grower};
}

static Quantity read_number(Sum *sum, Span word)
{
    size_t prefix = *word.start == '$' ? 1 : word.length > 1 && span_is((Span){word.start, 2}, "0x") ? 2 : 0;
    Span digits = {word.start + prefix, word.length - prefix};
    uint64_t number = 0;
    if (digits.length == 0 ||
        strspn(digits.start, prefix ? "0123456789abcdefABCDEF" : "0123456789") != digits.length) {
        fail(sum, word, "this is not a number",
             "write it as 512, 0x200 or $200, with a space before any unit and * to multiply");
    } else if (!span_to_number(digits, prefix ? 16 : 10, LAYOUT_MAX_NUMBER, &number)) {
        number = (uint64_t)LAYOUT_MAX_NUMBER + 1;
    }
    return (Quantity){.number = (int64_t)number};
}

static Quantity read_extreme(Sum *sum, bool is_max)
{
    const char *start = sum->next;
    Quantity best = read_sum(sum);
    while (take(sum, ',')) {
        Quantity other = read_sum(sum);
        if (best.is_bytes || other.is_bytes) {
            best = in_bytes(sum, best, start);
            other = in_bytes(sum, other, start);
        }
        best = (is_max ? other.number > best.number : other.number < best.number) ? other : best;
    }
    return best;
}

static Quantity read_measure(Sum *sum, Span word, Span name, Span measure)
{
    Layout *layout = sum->layout;
    if (!sum->context.memory || sum->context.memory->size == 0) {
        fail(sum, word, "a region cannot be named here",
             "only the place or the size of another region can follow from one");
        return (Quantity){0};
    }
    Span asker = span_in_file(sum, word);
    Region *region = layout_find_region(layout, sum->context, name, span_in_file(sum, name));
    if (!region) {
        return from_figure(sum, (Figure){0}, true);
    }
    if (span_is(measure, "size")) {
        return from_figure(sum, region_size(layout, region, asker), true);
    }
    Figure figure = (span_is(measure, "end") ? region_end : region_start)(layout, region, asker);
    figure.value += sum->context.is_address ? sum->context.memory->address : 0;
    return from_figure(sum, figure, true);
}

static void refuse_name(Sum *sum, Span word, const char *name)
{
    Layout *layout = sum->layout;
    if (layout_seek_region(layout, sum->context, word)) {
        fail(sum, word, words_format(layout, "\"%s\" is a region, and a number is needed", name),
             words_format(layout, "write %s.start, %s.end or %s.size", name, name, name));
    } else if (fail(sum, word, words_format(layout, "there is no variable called \"%s\"", name), NULL) &&
               !diag_is_full(layout->diag)) {
        Suggestion suggestion = {.word = word};
        json_t *tables[] = {layout->variable_numbers, layout->assets ? layout->assets->numbers : NULL};
        for (int i = 0; i < 2; i++) {
            for (void *at = json_object_iter(tables[i]); at; at = json_object_iter_next(tables[i], at)) {
                suggestion_offer(&suggestion, span_of(json_object_iter_key(at)));
            }
        }
        if (!diag_suggest(layout->diag, &suggestion)) {
            diag_help(layout->diag, "a sum may name \"variables\", the constants of a project's assets, and "
                                    "REGION.start, .end or .size; hexadecimal begins with 0x");
        }
    }
}

static Quantity read_name(Sum *sum, Span word)
{
    Layout *layout = sum->layout;
    const char *name = arena_string(&layout->arena, word), *dot = strrchr(name, '.');
    Span measure = span_of(dot ? dot + 1 : "");
    if (span_is(measure, "start") || span_is(measure, "end") || span_is(measure, "size")) {
        return read_measure(sum, word, (Span){word.start, (size_t)(dot - name)}, measure);
    }
    const json_t *number = json_object_get(layout->variable_numbers, name);
    if (number) {
        Variable *variable = &layout->variables.items[json_integer_value(number)];
        return from_figure(sum, variable_value(layout, variable, span_in_file(sum, word)), false);
    }
    const LayoutAssets *assets = isupper((unsigned char)*name) ? layout_assets(layout) : NULL;
    number = assets ? json_object_get(assets->numbers, name) : NULL;
    if (!number) {
        refuse_name(sum, word, name);
        return (Quantity){0};
    }
    Basis *basis = ARENA_NEW(&layout->arena, Basis);
    basis->file = json_string_value(json_object_get(assets->files, name));
    layout_rest_on(layout, basis);
    return (Quantity){.number = json_integer_value(number)};
}

static Quantity read_unit(Sum *sum, Quantity quantity)
{
    const LayoutMemory *memory = sum->context.memory;
    Span word = peek_word(sum);
    if (word.length == 0 || sum->failed) {
        return quantity;
    }
    bool is_kib = span_is(word, "KiB") || span_is(word, "KB");
    bool is_byte = span_is(word, "bytes") || span_is(word, "byte") || span_is(word, "B");
    bool is_unit = memory && (span_is(word, memory->unit) || span_is(word, memory->units));
    if (!memory || quantity.is_bytes || !(is_kib || is_byte || is_unit)) {
        const char *units =
            memory ? words_format(sum->layout, "; a number's unit is %s, bytes or KiB", memory->units)
                   : "; this number has no unit";
        fail(
            sum, word, "this word cannot follow here",
            words_format(sum->layout, "join terms with + - * or /, and write a name's spaces as _%s", units));
    } else if (!is_unit && !memory->has_bytes) {
        fail(sum, word, words_format(sum->layout, "\"%s\" is not counted in bytes", memory->name),
             "give the memory its \"unit_bytes\"");
    } else {
        quantity.number *= is_unit ? memory->unit_bytes : is_kib ? KIB : 1;
        quantity.is_bytes = true;
        sum->next += word.length;
    }
    return quantity;
}

static Quantity read_term(Sum *sum)
{
    Span word = peek_word(sum);
    Quantity quantity = {0};
    sum->next += word.length;
    bool is_call = span_is(word, "max") || span_is(word, "min");
    if (sum->failed || !layout_descend(sum->layout, span_in_file(sum, word))) {
        sum->failed = true;
        return quantity;
    }
    if ((is_call || word.length == 0) && take(sum, '(')) {
        quantity = is_call ? read_extreme(sum, span_is(word, "max")) : read_sum(sum);
        if (!take(sum, ')')) {
            fail(sum, (Span){sum->next, 0}, "a bracket is still open", "close it with )");
        }
    } else if (word.length == 0) {
        fail(sum, word, "a number or a name is missing here", "a sum is written as \"font.start - 4 * 7\"");
    } else {
        quantity = isdigit((unsigned char)*word.start) || *word.start == '$' ? read_number(sum, word)
                                                                             : read_name(sum, word);
    }
    sum->layout->depth--;
    return within_limit(sum, read_unit(sum, within_limit(sum, quantity, word.start)), word.start);
}

static Quantity read_product(Sum *sum)
{
    const char *start = sum->next;
    Quantity left = read_term(sum);
    for (bool times; (times = take(sum, '*')) || take(sum, '/');) {
        Quantity right = read_term(sum);
        if (right.is_bytes && left.is_bytes == times) {
            fail(sum, since(sum, start),
                 times ? "two sizes cannot be multiplied" : "a number cannot be divided by a size",
                 "make the second a plain number");
        } else if (times) {
            left.number *= right.number;
        } else if (right.number == 0) {
            fail(sum, since(sum, start), "this divides by 0", "divide by another number");
        } else if (left.number % right.number != 0) {
            fail(sum, since(sum, start), "this division leaves a remainder", "make it come out whole");
        } else {
            left.number /= right.number;
        }
        left.is_bytes = left.is_bytes != right.is_bytes;
        left.grower = left.grower ? left.grower : right.grower;
        left = within_limit(sum, left, start);
    }
    return left;
}

static Quantity read_sum(Sum *sum)
{
    const char *start = sum->next;
    Quantity left = read_product(sum);
    for (bool plus; (plus = take(sum, '+')) || take(sum, '-');) {
        Quantity right = read_product(sum);
        if (left.is_bytes || right.is_bytes) {
            left = in_bytes(sum, left, start);
            right = in_bytes(sum, right, start);
        }
        left.number += plus ? right.number : -right.number;
        left.grower = left.grower ? left.grower : right.grower;
        left = within_limit(sum, left, start);
    }
    return left;
}

Figure amount_value(Layout *layout, Written amount, AmountContext context)
{
    const char *text = json_is_string(amount.value) ? json_string_value(amount.value) : "";
    Sum sum = {layout, amount, context, text, text, false};
    Quantity quantity =
        json_is_string(amount.value)
            ? read_sum(&sum)
            : within_limit(&sum, (Quantity){.number = json_integer_value(amount.value)}, text);
    if (!take(&sum, '\0')) {
        fail(&sum, (Span){sum.next, 0}, "the sum cannot go on like this", "join terms with + - * or /");
    }
    quantity = in_bytes(&sum, quantity, text);
    if (quantity.number < 0) {
        fail(&sum, span_of(text), "this comes to less than 0", "sizes and places begin at 0");
    }
    return sum.failed ? (Figure){.stage = STAGE_FAILED}
                      : (Figure){STAGE_KNOWN, quantity.number, quantity.grower};
}

Figure variable_value(Layout *layout, Variable *variable, Span asker)
{
    if (variable->figure.stage == STAGE_UNDER_WAY) {
        diag_error(layout->diag, layout_place_of(layout, asker), "the variable \"%s\" depends on itself",
                   variable->name);
        diag_help(layout->diag, "give one of the variables in this circle a number");
    } else if (variable->figure.stage == STAGE_UNKNOWN) {
        variable->figure.stage = STAGE_UNDER_WAY;
        Basis *outer = layout->basis;
        layout->basis = &variable->basis;
        variable->figure = amount_value(layout, variable->written, (AmountContext){0});
        layout->basis = outer;
    }
    layout_rest_on(layout, &variable->basis);
    return variable->figure;
}
