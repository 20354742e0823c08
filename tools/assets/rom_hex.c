// Intel HEX. A record is a colon, then in hex digits a count, an address, a type, the data and a checksum.
#include "tools/assets/rom_image.h"

enum { TYPE_DATA, TYPE_END, TYPE_SEGMENT, TYPE_START_SEGMENT, TYPE_LINEAR, TYPE_START_LINEAR };
enum { FIELD_COUNT, FIELD_ADDRESS, FIELD_TYPE = 3, FIELD_DATA, RECORD_OVERHEAD, RECORD_DATA = 16 };

typedef struct Reader {
    const Source *source;
    Diagnostics *diag;
    Buffer *image;
    Span line;
    uint8_t record[RECORD_OVERHEAD + UINT8_MAX];
    uint32_t base;
    bool has_ended, has_warned_of_ram, has_warned_of_overlap;
    bool is_filled[ZILCH_OLED_ROM_SIZE_32K];
} Reader;

static Place place_of_bytes(const Reader *reader, size_t first, size_t count)
{
    return place_in(reader->source, (Span){reader->line.start + 1 + 2 * first, 2 * count});
}

static bool decode_record(Reader *reader)
{
    Span line = reader->line;
    Place whole = place_in(reader->source, line);
    if (line.start[0] != ':') {
        return diag_error(reader->diag, whole, "this is not an Intel HEX record, which begins with a colon");
    }
    uint64_t value;
    for (size_t i = 1; i < line.length; i++) {
        if (!span_to_number((Span){line.start + i, 1}, 16, 15, &value)) {
            return diag_error(reader->diag, place_in(reader->source, (Span){line.start + i, 1}),
                              "a record holds only hex digits");
        }
    }
    uint64_t count = 0;
    span_to_number((Span){line.start + 1, line.length > 2 ? 2 : 0}, 16, UINT8_MAX, &count);
    size_t size = (size_t)count + RECORD_OVERHEAD;
    if (line.length - 1 != 2 * size) {
        diag_error(reader->diag, whole, "the record has %zu digits, but its count of %u bytes calls for %zu",
                   line.length - 1, (unsigned)count, 2 * size);
        diag_help(reader->diag, "the file is damaged or cut short; build it again");
        return false;
    }
    unsigned sum = 0;
    for (size_t i = 0; i < size; i++) {
        span_to_number(place_of_bytes(reader, i, 1).span, 16, UINT8_MAX, &value);
        sum += reader->record[i] = (uint8_t)value;
    }
    if (sum % 256 != 0) {
        diag_error(reader->diag, place_of_bytes(reader, size - 1, 1),
                   "the checksum is %02X, but the record's bytes call for %02X", reader->record[size - 1],
                   (reader->record[size - 1] - sum) % 256);
        diag_help(reader->diag, "the file is damaged or was edited; build it again");
        return false;
    }
    return true;
}

static bool take_data(Reader *reader)
{
    const uint8_t *record = reader->record;
    Buffer *image = reader->image;
    uint64_t at = (uint64_t)reader->base + record[FIELD_ADDRESS] * 256u + record[FIELD_ADDRESS + 1];
    for (size_t i = FIELD_DATA; i < FIELD_DATA + (size_t)record[FIELD_COUNT]; i++, at++) {
        Place place = place_of_bytes(reader, i, 1);
        if (at > UINT16_MAX) {
            return diag_error(reader->diag, place,
                              "this byte is for address $%llX, and a Z80's last is $FFFF",
                              (unsigned long long)at);
        }
        if (at >= ZILCH_OLED_ROM_SIZE_32K) {
            if (record[i] != 0 && !reader->has_warned_of_ram) {
                diag_warning(reader->diag, place, "bytes from $8000 on are left out, since RAM is there");
                diag_help(reader->diag, "have the program set its variables when it starts");
                reader->has_warned_of_ram = true;
            }
            continue;
        }
        if (reader->is_filled[at] && image->data[at] != record[i] && !reader->has_warned_of_overlap) {
            diag_warning(reader->diag, place, "this replaces another byte that a record put at $%04X",
                         (unsigned)at);
            diag_help(reader->diag, "two parts of the program overlap; look at their .org addresses");
            reader->has_warned_of_overlap = true;
        }
        if (at >= image->size) {
            buffer_fill(image, 0, (size_t)at + 1 - image->size);
        }
        image->data[at] = record[i];
        reader->is_filled[at] = true;
    }
    return true;
}

static bool take_record(Reader *reader)
{
    const uint8_t *record = reader->record;
    uint8_t type = record[FIELD_TYPE];
    if (reader->has_ended) {
        return diag_error(reader->diag, place_in(reader->source, reader->line),
                          "this record comes after the end record");
    }
    switch (type) {
    case TYPE_DATA: return take_data(reader);
    case TYPE_END: reader->has_ended = true; return true;
    case TYPE_SEGMENT:
    case TYPE_LINEAR:
        if (record[FIELD_COUNT] != 2) {
            return diag_error(reader->diag, place_of_bytes(reader, FIELD_COUNT, 1),
                              "an extended address record holds 2 bytes");
        }
        reader->base = (record[FIELD_DATA] * 256u + record[FIELD_DATA + 1]) << (type == TYPE_LINEAR ? 16 : 4);
        return true;
    case TYPE_START_SEGMENT:
    case TYPE_START_LINEAR: return true;  // a Z80 starts at 0
    default:
        return diag_error(reader->diag, place_of_bytes(reader, FIELD_TYPE, 1),
                          "Intel HEX has no record of type %02X", type);
    }
}

bool rom_image_parse_hex(const Source *source, Buffer *image, Diagnostics *diag)
{
    Reader *reader = memory_new(1, sizeof *reader);
    reader->source = source;
    reader->diag = diag;
    reader->image = image;
    bool ok = true;
    for (Span rest = source->text, line; ok && span_take_line(&rest, &line);) {
        line = span_trim(span_before(span_before(span_before(line, ';'), '#'), '/'));
        if (line.length > 0 && (line.start[0] == ':' || !reader->has_ended)) {
            reader->line = line;
            ok = decode_record(reader) && take_record(reader);
        }
    }
    if (ok && !reader->has_ended) {
        ok = diag_error(diag, reader->line.start ? place_in(source, reader->line) : place_file(source->path),
                        "the file stops without its end record, :00000001FF");
        diag_help(diag, "it may have been cut short; build or copy it again");
    }
    free(reader);
    return ok;
}

void rom_image_write_hex(ZilchBytes image, Buffer *text)
{
    for (size_t at = 0; at < image.size; at += RECORD_DATA) {
        size_t count = image.size - at < RECORD_DATA ? image.size - at : RECORD_DATA;
        size_t sum = count + (at >> 8) + at;
        buffer_printf(text, ":%02zX%04zX%02X", count, at, TYPE_DATA);
        for (size_t i = 0; i < count; i++) {
            buffer_printf(text, "%02X", image.data[at + i]);
            sum += image.data[at + i];
        }
        buffer_printf(text, "%02zX\n", (0 - sum) % 256);
    }
    buffer_printf(text, ":00000001FF\n");
}
