// Draws a layout as SVG: its heading, then each memory as a table or as grids.
#include <string.h>

#include "core/bytes.h"
#include "tools/layout/drawing.h"

enum { MOST_LETTERS = 150, MOST_CLASHES_LISTED = 8, MOST_CELLS = 1 << 17 };

static void reach(Picture *picture, int x)
{
    picture->width = x + MARGIN > picture->width ? x + MARGIN : picture->width;
}

void draw_text(Picture *picture, Box box, const char *style, const char *text)
{
    size_t room = box.width > 0 ? (size_t)box.width / LETTER : 0;
    bool is_cut = words_width(span_of(text)) > room;
    Span shown = span_of(text);
    if (is_cut && shown.length > 4 * room) {  // no character has more bytes
        shown.length = 4 * room;
    }
    while (is_cut && shown.length > 0 &&
           (words_width(shown) >= room || (text[shown.length] & 0xC0) == 0x80)) {
        shown.length--;
    }
    if (shown.length == 0) {
        return;
    }
    bool is_right = strstr(style, "right");
    buffer_printf(&picture->body, "<text x=\"%d\" y=\"%d\" class=\"%s\">", box.x + (is_right ? box.width : 0),
                  box.y + box.height / 2 + 4, style);
    buffer_append_markup(&picture->body, shown);
    buffer_printf(&picture->body, "%s</text>\n", is_cut ? "…" : "");
    reach(picture, box.x + (is_right ? box.width : (int)(words_width(shown) + 1) * LETTER));
}

static void draw_rectangle(Picture *picture, Box box, const char *colour, const char *tip, bool has_edge)
{
    buffer_printf(&picture->body, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"%s>", box.x,
                  box.y, box.width, box.height, colour, has_edge ? " class=\"edged\"" : "");
    if (tip) {
        buffer_printf(&picture->body, "<title>");
        buffer_append_markup(&picture->body, span_of(tip));
        buffer_printf(&picture->body, "</title>");
    }
    buffer_printf(&picture->body, "</rect>\n");
    reach(picture, box.x + box.width);
}

void draw_box(Picture *picture, Box box, const char *colour, const char *tip)
{
    draw_rectangle(picture, box, colour, tip, true);
}

void draw_patch(Picture *picture, Box box, const char *colour, const char *tip)
{
    draw_rectangle(picture, box, colour, tip, false);
}

static const char *shade_of(const Region *region, int shade)
{
    static const char *const shades[][3] = {
        {"#a8cbee", "#c9dff5", "#e6f0fa"}, {"#f7c98f", "#fadfbc", "#fdf0df"},
        {"#a9d9a4", "#cbe8c8", "#e7f5e5"}, {"#d3b9ea", "#e5d5f2", "#f3ebf9"},
        {"#ece08a", "#f4ecb9", "#faf6de"}, {"#9bd9d5", "#c3e8e6", "#e3f5f4"},
        {"#f0b9d3", "#f6d5e5", "#fbebf3"}, {"#cfc3ae", "#e2dbce", "#f2eee8"},
    };
    size_t hue = region_outermost(region)->number;
    if (region->role == ROLE_SHEET) {  // any other
        hue += 1 + (region->number + 1) % (COUNT_OF(shades) - 1);
    }
    return shades[hue % COUNT_OF(shades)][shade];
}

const char *colour_of(const Region *region)
{
    bool is_rest = region->parts.count || (region->sheets.count && region->memory->row);
    return shade_of(region,
                    is_rest ? 2 : region->role == ROLE_OVERLAY || (region->holder && region->number % 2));
}

const char *hue_of(const Region *region)
{
    return shade_of(region, 0);
}

const char *tip_of(Picture *picture, const Region *region)
{
    Layout *layout = picture->layout;
    const Region *placed = region_has_place(region) ? region : region->holder;
    return words_format(layout, "%s: %s, in %s%s%s", region->path, words_taken(layout, region),
                        words_stretch(layout, region->memory, region_stretch(placed)),
                        region->about ? ". " : "", region->about ? region->about : "");
}

bool is_shown(const Region *region, size_t scene)
{
    return region_has_place(region) && scenes_have(region->live, scene);
}

static void draw_line(Picture *picture, const char *style, const char *text)
{
    draw_text(picture, (Box){MARGIN, picture->y, MOST_LETTERS * LETTER, LINE}, style, text);
    picture->y += LINE;
}

static void draw_heading(Picture *picture)
{
    Layout *layout = picture->layout;
    draw_line(picture, "strong", layout->title);
    if (*words_settings(layout)) {
        draw_line(picture, "faint", words_settings(layout));
    }
    if (picture->scene_count < layout->scene_names.count) {
        draw_line(picture, "faint",
                  words_format(layout, "Only the first %zu scenes are drawn.", picture->scene_count));
    }
    if (!layout->has_passed) {
        draw_line(picture, "wrong", "This layout fails its checks.");
    }
    for (size_t i = 0; i < layout->clashes.count && i < MOST_CLASHES_LISTED; i++) {
        Clash clash = layout->clashes.items[i];
        draw_line(picture, "wrong",
                  words_format(layout, "\"%s\" and \"%s\" both take %s", clash.first->path,
                               clash.second->path,
                               words_stretch(layout, clash.first->memory, clash.stretch)));
    }
}

// A picture of the largest layouts in all their scenes would be more than a viewer can open.
static size_t scenes_to_draw(const Layout *layout)
{
    size_t cells = 1;
    for (size_t i = 0; i < layout->memories.count; i++) {
        const LayoutMemory *memory = layout->memories.items[i];
        cells += memory->row ? (size_t)(memory->size / memory->unit_bytes) : 2 * memory->regions.count;
    }
    return MOST_CELLS / cells < layout->scene_names.count ? MOST_CELLS / cells : layout->scene_names.count;
}

void layout_draw(Layout *layout, Buffer *svg)
{
    Picture picture = {.layout = layout, .scene_count = scenes_to_draw(layout), .y = MARGIN};
    draw_heading(&picture);
    for (size_t i = 0; i < layout->memories.count; i++) {
        const LayoutMemory *memory = layout->memories.items[i];
        FreeSpace spaces[LAYOUT_MAX_SCENES];
        layout_free_space(layout, memory, spaces);
        picture.y += LINE;
        draw_line(&picture, "strong",
                  words_format(layout, "%s: %s", memory->name, words_size(layout, memory, memory->size)));
        picture.y += LINE / 3;
        (memory->row ? draw_grids : draw_table)(&picture, memory, spaces);
    }
    int height = picture.y + MARGIN;
    buffer_printf(
        svg,
        "<!-- " LAYOUT_MARK ". Changes here will be lost. -->\n"
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">\n"
        "<style>\n"
        "text { font: 11.5px 'DejaVu Sans Mono', Menlo, Consolas, monospace; fill: #1c2128;"
        " pointer-events: none }\n"
        ".strong { font-weight: bold } .faint { fill: #59636e } .right { text-anchor: end }\n"
        ".wrong { font-weight: bold; fill: " COLOUR_CLASH " } .light { font-weight: bold; fill: #fff }\n"
        ".edged { stroke: #59636e; stroke-width: 0.6 }\n"
        "</style>\n"
        "<rect width=\"100%%\" height=\"100%%\" fill=\"#f6f8fa\"/>\n%s</svg>\n",
        picture.width, height, picture.width, height, buffer_text(&picture.body));
    buffer_free(&picture.body);
}
