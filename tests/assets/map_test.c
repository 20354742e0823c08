// csv2bin on CSV, TMX and TMJ, and what the map library tells besides cells.
#include <zstd.h>

#include "tests/assets/helpers.h"
#include "tools/assets/tile_map.h"

#define TMX(attributes, content)                                                                            \
    "<map width='2' height='1' tilewidth='8' tileheight='8' " attributes "><tileset firstgid='1'/>" content \
    "</map>"
#define LAYER(name, cells) "<layer name='" name "'><data encoding='csv'>" cells "</data></layer>"
#define TMJ(layers) "{'width':2, 'height':1, 'tilesets':[{'firstgid':1}], 'layers':[" layers "]}"

// Markup is written here with single quotes, which become double ones.
static const char *requoted(const char *text)
{
    char *copy = test_keep(string_format("%s", text));
    for (char *quote; (quote = strchr(copy, '\''));) {
        *quote = '"';
    }
    return copy;
}

static const char *write_map(const char *text)
{
    test_write_text("map", requoted(text));
    return "map";
}

static Run convert(const char *text)
{
    return ZILCH("csv2bin", write_map(text), "out.bin");
}

static const char *base64(ZilchBytes bytes)
{
    Buffer text = {0};
    for (size_t bit = 0; bit < bytes.size * 8; bit += 6) {
        unsigned pair =
            (unsigned)bytes.data[bit / 8] << 8 | (bit / 8 + 1 < bytes.size ? bytes.data[bit / 8 + 1] : 0);
        buffer_printf(
            &text, "%c",
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[pair >> (10 - bit % 8) & 63]);
    }
    buffer_fill(&text, '=', -text.size % 4);
    return (const char *)kept(text).data;
}

TEST(csv_is_read_however_it_was_saved)
{
    const char *const texts[] = {
        "1,2\n3,4",
        "1;2;\r\n\r\n3;4;\r\n",
        "1\t2\r3\t4\r\x1A",
        " 1, 2 \n 003 4\n",
        "'1','2'\n'3','4'\n",
        "sep=;\n1;2\n3;4\n;\n",
        "1\n2,3,4\n",
        "1.0,2.0\n3.00,4\n",
        "257,514\n268435203,4\n",
        "1,2\n\357\273\2773,4",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_quiet(convert(texts[i]));
        assert_file("out.bin", BYTES(1, 2, 3, 4));
    }
    assert_quiet(ZILCH("csv2bin", saved("utf-16", BYTES(0xFF, 0xFE, '7', 0, '\t', 0, '8', 0)), "out.bin"));
    assert_file("out.bin", BYTES(7, 8));
    assert_remarks(convert(""), "there are no cells");
    assert_int_equal(test_read("out.bin").size, 0);
}

TEST(a_csv_line_may_be_of_any_length)
{
    Buffer text = {0}, cells = {0};
    for (int i = 0; i < 40000; i++) {
        buffer_printf(&text, "%d,", i);
        buffer_append_u8(&cells, (uint8_t)i);
    }
    assert_quiet(ZILCH("csv2bin", saved("map", kept(text)), "out.bin"));
    assert_file("out.bin", kept(cells));
}

TEST(words_are_refused_with_their_place)
{
    assert_refused(convert("1,2\n3,wall2\n"), "map:2:3: error: \"wall2\" is not a tile number");
    assert_refused(convert("0x1F"), "map:1:1: error: \"0x1F\"");
    assert_refused(convert("1.5"), "\"1.5\"");
    assert_refused(convert("1.000"), "\"1.000\"");
    assert_refused(convert("-2.15E+09"), "with all their digits");
    assert_refused(convert("1,-2"), "\"-2\"");
    assert_refused(convert("4294967296"), "\"4294967296\"");
    assert_false(file_exists("out.bin"));
}

TEST(a_blank_cell_gives_no_byte_and_a_warning)
{
    assert_remarks(convert("1,,2\n"), "map:1:2: warning: a blank cell");
    assert_remarks(convert("1,,\n2\n"), "map:1:2: warning: a blank cell");
    assert_file("out.bin", BYTES(1, 2));
}

TEST(flips_go_to_attributes_or_get_a_warning)
{
    const char *const texts[] = {
        "5,-2147483643,1073741829,-1073741819,-1",
        TMX("", "<layer width='5'><data "
                "encoding='csv'>268435462,2147483654,1073741830,3221225478,0</data></layer>"),
        TMJ("{'type':'tilelayer', 'width':5, 'data':[6,2147483654,1073741830,3221225478,0]}"),
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_remarks(convert(texts[i]), "x=1, y=0 is flipped");
        assert_quiet(ZILCH("csv2bin", "map", "out.bin", "--attributes", "attributes.bin"));
        assert_file("out.bin", BYTES(5, 5, 5, 5, 0));
        assert_file("attributes.bin", BYTES(0x80, 0xC0, 0xA0, 0xE0, 0));
    }
}

TEST(a_rotated_tile_is_refused_by_its_cell)
{
    assert_refused(convert("1,2\n3,-1610612731\n"), "x=1, y=1 is rotated");
    assert_refused(convert(TMX("", LAYER("walls", "1,1610612742"))),
                   "x=1, y=0 of layer \"walls\" is rotated");
}

TEST(every_encoding_of_a_layer_is_read)
{
    ZilchBytes cells = BYTES(0, 0, 0, 0, 4, 1, 0, 0);
    uint8_t frame[64];
    const struct {
        const char *name;
        ZilchBytes data;
    } packings[] = {
        {"", cells},
        {"zlib", deflated(cells, false)},
        {"gzip", deflated(cells, true)},
        {"zstd", {frame, ZSTD_compress(frame, sizeof frame, cells.data, cells.size, 1)}},
    };
    for (size_t i = 0; i < COUNT_OF(packings); i++) {
        const char *name = packings[i].name, *data = base64(packings[i].data);
        assert_quiet(convert(
            test_format(TMX("", "<layer><data encoding='base64' compression='%s'>\r\n %s\r\n</data></layer>"),
                        name, data)));
        assert_file("out.bin", BYTES(0, 3));
        assert_quiet(
            convert(test_format(TMJ("{'type':'tilelayer', 'compression':'%s', 'data':'%s'}"), name, data)));
        assert_file("out.bin", BYTES(0, 3));
        assert_refused(
            convert(test_format(TMJ("{'type':'tilelayer', 'width':1, 'compression':'%s', 'data':'%s'}"), name,
                                data)),
            "cannot read this map");
    }
    assert_quiet(convert(TMX("", "<layer><data><tile/><tile gid='8'/></data></layer>")));
    assert_file("out.bin", BYTES(0, 7));
}

TEST(each_tileset_numbers_its_tiles_from_0)
{
    assert_remarks(convert(TMX("", "<tileset firstgid='100'><tile id='4'/></tileset>" LAYER("a", "99,102"))),
                   "several tilesets");
    assert_file("out.bin", BYTES(98, 2));
}

TEST(the_lowest_layer_is_taken_unless_one_is_named)
{
    assert_remarks(convert(TMX("", "<objectgroup/><group name='day'>" LAYER(
                                       "sky", "2,2") "</group><group name='night'>" LAYER("sky", "3,3")
                                       LAYER("stars", "4,4") "</group>")),
                   "only the lowest, \"day/sky\"");
    assert_file("out.bin", BYTES(1, 1));
    assert_quiet(ZILCH("csv2bin", "map", "out.bin", "--layer", "night/sky"));
    assert_file("out.bin", BYTES(2, 2));
    assert_quiet(ZILCH("csv2bin", "map", "out.bin", "--layer", "stars"));
    assert_file("out.bin", BYTES(3, 3));
    assert_refused(ZILCH("csv2bin", "map", "out.bin", "--layer", "sky"), "2 tile layers called");
    assert_refused(ZILCH("csv2bin", "map", "out.bin", "--layer", "sea"), "\"night/sky\", \"night/stars\"");
}

TEST(an_infinite_map_is_the_box_round_its_chunks)
{
    const char *const texts[] = {
        TMX("infinite='1'", "<layer><data encoding='csv'><chunk x='0' y='0' width='1' height='1'>3</chunk>"
                            "<chunk x='-2' y='-1' width='1' height='1'>2</chunk></data></layer>"),
        "{'infinite':true, 'tilesets':[{'firstgid':1}], 'layers':[{'type':'tilelayer', 'chunks':["
        "{'x':0, 'y':0, 'width':1, 'height':1, 'data':[3]}, {'x':-2, 'y':-1, 'width':1, 'height':1, "
        "'data':[2]}]}]}",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_remarks(convert(texts[i]), "3x2 cells from x=-2, y=-1");
        assert_file("out.bin", BYTES(1, 0, 0, 0, 0, 2));
    }
}

TEST(what_the_console_cannot_draw_is_named)
{
    assert_refused(convert(TMX("orientation='isometric'", LAYER("a", "1,1"))), "the map is isometric");
    assert_refused(convert(TMX("", "<imagelayer/>")), "no tile layer");
    assert_remarks(convert("{'tilewidth':16, 'tileheight':16, 'layers':[{'type':'tilelayer', 'data':[]}]}"),
                   "cells are 16x16");
}

TEST(damaged_and_foreign_files_are_refused)
{
    assert_refused(convert(TMX("", LAYER("a", "1,2,3"))), "has 3 cells where 2x1 should be");
    assert_refused(convert("<map>\n<layer></map>"), "map:2:10: error: this is not valid XML");
    assert_refused(convert("{\n'layers':[,]}"), "map:2:11: error: this is not valid JSON");
    assert_refused(ZILCH("csv2bin", sample("tiles.tsx"), "out.bin"), "this is not a Tiled map");
    assert_refused(ZILCH("csv2bin", sample("ref.png"), "out.bin"), "this is a PNG picture");
}

TEST(huge_claims_are_refused)
{
    assert_refused(convert(TMX("", "<layer width='4000000000' height='4000000000'><data encoding='base64' "
                                   "compression='zlib'/></layer>")),
                   "too large");
    assert_refused(convert(TMX("infinite='1'",
                               "<layer><data encoding='csv'><chunk width='1' height='1'>1</chunk>"
                               "<chunk x='900000' y='900000' width='1' height='1'>1</chunk></data></layer>")),
                   "too large");
    assert_refused(convert("<!DOCTYPE map [<!ENTITY a 'b'>]>" TMX("", "")), "DOCTYPE");
    const char *groups = "<map>";
    for (int i = 0; i <= MAP_MAX_NESTING; i++) {
        groups = test_format("%s<group>", groups);
    }
    assert_refused(convert(groups), "groups may nest 32 deep");
}

static Source source_of(const char *text)
{
    return (Source){"map", span_of(requoted(text))};
}

static void check_tileset(const Tileset *tileset)
{
    assert_string_equal(tileset->image, "a b.png");
    assert_string_equal(tileset->colour_key, "ff00ff");
    assert_true(tileset->tile_width == 8 && tileset->tile_height == 16 && tileset->margin == 1 &&
                tileset->spacing == 2);
    assert_true(tileset->columns == 3 && tileset->tile_count == 6);
}

static void check_objects(const TileMap *map)
{
    assert_int_equal(map->object_count, 2);
    const MapObject *door = &map->objects[0], *coin = &map->objects[1];
    assert_string_equal(test_format("%s %s %s %u", door->layer, door->name, door->type, door->id),
                        "g/things door exit 7");
    assert_true(door->x == 1.5 && door->y == -2 && door->width == 3 && door->height == 4 && door->cell == 0);
    assert_int_equal(door->property_count, 2);
    const MapProperty *sign = &door->properties[0], *open = &door->properties[1];
    assert_string_equal(test_format("%s %s %s", sign->name, sign->type, sign->value),
                        "sign string Keep\nout");
    assert_string_equal(test_format("%s %s %s", open->name, open->type, open->value), "open bool true");
    assert_true(coin->cell == (CELL_MIRRORED | 2) && coin->y == 12);
    assert_string_equal(test_format("%s %s", coin->type, coin->template_path), "prize coin.tx");
}

#define XML_TILESET                                                                   \
    "tilewidth='8' tileheight='16' margin='1' spacing='2' columns='3' tilecount='6'>" \
    "<image source='a b.png' trans='ff00ff'/><tile><image "                           \
    "source='no'/><objectgroup><object/></objectgroup></tile></tileset>"
#define JSON_TILESET                                                                       \
    "'tilewidth':8, 'tileheight':16, 'margin':1, 'spacing':2, 'columns':3, 'tilecount':6," \
    "'image':'a b.png', 'transparentcolor':'#ff00ff'}"

TEST(tilesets_objects_and_visibility_are_the_same_in_both_formats)
{
    const Source maps[] = {
        source_of("<map><tileset firstgid='7' source='more'/><tileset firstgid='1' " XML_TILESET
                  "<group name='g' visible='0'><group><layer/></group><objectgroup name='things'>"
                  "<object id='7' name='door' type='exit' x='1.5' y='-2' width='3' height='4'><properties>"
                  "<property name='sign'>Keep\nout</property><property name='open' type='bool' "
                  "value='true'/></properties></object>"
                  "<object class='prize' gid='2147483650' y='20' height='8' template='coin.tx'/>"
                  "</objectgroup></group><layer/><layer visible='0'/></map>"),
        source_of(
            "{'tilesets':[{'firstgid':7, 'source':'more'}, {'firstgid':1, " JSON_TILESET "], 'layers':["
            "{'type':'group', 'name':'g', 'visible':false, 'layers':[{'type':'group', "
            "'layers':[{'type':'tilelayer'}]},"
            "{'type':'objectgroup', 'name':'things', 'objects':["
            "{'id':7, 'name':'door', 'type':'exit', 'x':1.5, 'y':-2, 'width':3, 'height':4, 'properties':["
            "{'name':'sign', 'value':'Keep\\nout'}, {'name':'open', 'type':'bool', 'value':true}]},"
            "{'class':'prize', 'gid':2147483650, 'y':20, 'height':8, 'template':'coin.tx'}]}]},"
            "{'type':'tilelayer'}, {'type':'tilelayer', 'visible':false}]}"),
    };
    const Source tilesets[] = {source_of("<tileset " XML_TILESET), source_of("{" JSON_TILESET)};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        TileMap map;
        Diagnostics diag = {0};
        assert_true(tile_map_parse(&map, &maps[i], &diag));
        assert_true(!map.layers[0].shown && map.layers[1].shown && !map.layers[2].shown);
        check_objects(&map);
        check_tileset(&map.tilesets[0]);
        assert_false(tileset_parse(&map.tilesets[1], &maps[i], &diag));
        assert_contains(buffer_text(&diag.text), "this is not a Tiled tileset");
        assert_true(tileset_parse(&map.tilesets[1], &tilesets[i], &diag));
        check_tileset(&map.tilesets[1]);
        assert_int_equal(map.tilesets[1].first_id, 7);
        assert_string_equal(map.tilesets[1].source, "more");
        tile_map_free(&map);
        diag_free(&diag);
    }
}
