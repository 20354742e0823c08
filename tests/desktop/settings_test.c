// The player's settings file.
#include "players/desktop/settings.h"

#include <SDL.h>

#include "base/file.h"
#include "tests/support/test.h"

#define FILE_NAME "my settings.json"

static Settings settings;

// Loads the text as a settings file, and returns the messages.
static const char *load(const char *text)
{
    if (text) {
        test_write_text(FILE_NAME, text);
    }
    Diagnostics diag = {0};
    settings_free(&settings);
    settings_load(&settings, FILE_NAME, &diag);
    assert_int_equal(settings.has_mistakes, diag.text.size > 0);
    return diag.text.data ? test_keep(diag.text.data) : "";
}

static const char *save(void)
{
    Diagnostics diag = {0};
    settings_save(&settings, &diag);
    return diag.text.data ? test_keep(diag.text.data) : "";
}

// The names of an input's actions.
static const char *actions_of(Device device, Input input)
{
    const char *names = "";
    for (Action action = 0; action < ACTION_COUNT; action++) {
        if (bindings_find(&settings.bindings, device, input) & ACTION_BIT(action)) {
            names = test_format("%s%s%s", names, *names ? " " : "", action_name(action));
        }
    }
    return names;
}

TEST(a_new_file_in_the_config_folder_spells_out_the_defaults)
{
    Diagnostics diag = {0};
    Settings first, second;
    settings_load(&first, NULL, &diag);
    settings_create_file(&first, &diag);
    assert_contains(buffer_text(&diag.text), "/config/zilch/settings.json, where you can change");
    assert_contains(test_read_text("config/zilch/settings.json"),
                    "\"full_screen\": [\"F11\", \"Alt+Return\"]");
    settings_load(&second, NULL, &diag);
    assert_false(second.has_mistakes);
    assert_memory_equal(first.values, second.values, sizeof first.values);
    assert_memory_equal(&first.bindings, &second.bindings, sizeof first.bindings);
    settings_free(&first);
    settings_free(&second);
    diag_free(&diag);
}

TEST(every_key_is_found_by_its_own_name)
{
    for (Input key = 0; key < SDL_NUM_SCANCODES; key++) {
        const char *name = SDL_GetScancodeName((SDL_Scancode)key);
        Input found;
        Suggestion likely;
        if (*name) {
            assert_true(input_from_name(DEVICE_KEYS, span_of(name), &found, &likely));
            assert_string_equal(SDL_GetScancodeName((SDL_Scancode)found), name);
        }
    }
}

TEST(it_reads_a_file_as_people_type_it)
{
    assert_string_equal(
        load("\357\273\277{\r\n\t\"Music Volume\": 30.0, \"SCANLINES\": \"True\", \"version\": \"1\",\r\n"
             "\"screenshot-folder\": \"~/My Pictures\",\r\n"
             "\"Keys\": {\"A\": \"left_shift\", \"Start\": [\"ENTER\", 1], \"select\": null,\r\n"
             "\"quit\": \"ctrl + shift + keypad +\"},\r\n"
             "\"pad\": {\"Fast-Forward\": \"Right Trigger\", \"up\": \"RightY-\"}}\r\n\r\n"),
        "");
    assert_int_equal(settings.values[SETTING_MUSIC_VOLUME], 30);
    assert_int_equal(settings.values[SETTING_SCANLINES], 1);
    assert_string_equal(settings.screenshot_folder, test_format("%s/My Pictures", getenv("HOME")));
    assert_string_equal(actions_of(DEVICE_KEYS, SDL_SCANCODE_LSHIFT), "a");
    assert_string_equal(actions_of(DEVICE_KEYS, SDL_SCANCODE_RETURN), "start");
    assert_string_equal(actions_of(DEVICE_KEYS, SDL_SCANCODE_1), "start");
    assert_string_equal(actions_of(DEVICE_KEYS, SDL_SCANCODE_ESCAPE), "");
    assert_string_equal(actions_of(DEVICE_KEYS, INPUT_CTRL | INPUT_SHIFT | SDL_SCANCODE_KP_PLUS), "quit");
    assert_string_equal(actions_of(DEVICE_PAD, INPUT_AXES + 2 * SDL_CONTROLLER_AXIS_TRIGGERRIGHT),
                        "fast_forward");
    assert_string_equal(actions_of(DEVICE_PAD, INPUT_AXES + 2 * SDL_CONTROLLER_AXIS_RIGHTY + 1), "up");
    assert_string_equal(load(" \n"), "");
}

TEST(a_key_put_to_a_new_use_leaves_its_default_one)
{
    assert_string_equal(load("{\"keys\": {\"a\": [\"P\", \"C\"], \"b\": [\"Z\", \"C\"]}}"), "");
    assert_string_equal(actions_of(DEVICE_KEYS, SDL_SCANCODE_P), "a");
    assert_string_equal(actions_of(DEVICE_KEYS, SDL_SCANCODE_C), "a b");
    assert_string_equal(actions_of(DEVICE_KEYS, SDL_SCANCODE_X), "");
    assert_string_equal(actions_of(DEVICE_KEYS, SDL_SCANCODE_PAUSE), "pause");
}

TEST(a_mistake_gets_its_place_and_a_fix)
{
    const char *const cases[][3] = {
        {"{\n \"scanlins\": true}", ":2:2: warning: there is no setting", "did you mean \"scanlines\"?"},
        {"{\"colour\": 1}", ":1:2:", "the names are music_volume, "},
        {"{\"music_volume\": 101}", ":1:18:", "from 0 to 100"},
        {"{\"music_volume\": \"loud\"}", ":1:18:", "a whole number"},
        {"{\"scanlines\": \"yes\"}", ":1:15:", "true or false"},
        {"{\"scanlines\": true, \"Scanlines\": false}", ":1:21:", "only the first counts"},
        {"{\"screenshot_folder\": 3}", ":1:23:", "in quotes"},
        {"{\"keys\": [\"X\"]}", ":1:10:", "{\"start\": [\"Space\"]}"},
        {"{\"keys\": {\"strat\": \"C\"}}", ":1:11:", "did you mean \"start\"?"},
        {"{\"keys\": {\"a\": [\"C\", \"Spcae\"]}}", ":1:22: warning: there is no key",
         "did you mean \"Space\"?"},
        {"{\"keys\": {\"a\": \"\303\251\"}}", ":1:16:", "US keyboard"},
        {"{\"keys\": {\"a\": \"P\", \"pause\": \"p\"}}", ":1:30: warning: \"p\" is already taken by \"a\"",
         "[]"},
        {"{\"keys\": {\"a\": [1,2,3,4,5,6,7,8,9]}}", ":1:33:", "limit of 8"},
        {"{\"pad\": {\"a\": \"cross\"}}", ":1:15: warning: there is no pad button", "Xbox"},
        {"{\"scanlines\": true,\n}", ":2:1:", "remove the comma"},
        {"{\"keys\": {\"a\": [\"X\",]}}", ":1:21:", "remove the comma"},
        {"{\"scanlines\": true\n \"version\": 1}", ":2:2:", "put a comma"},
        {"{\n// louder\n}", ":2:1:", "no comments"},
        {"{\"scanlines\": True}", ":1:15:", "lower case"},
        {"{\"screenshot_folder\": \"C:\\Users\"}", ":1:23:", "backslash twice"},
        {"{\"screenshot_folder\": \"caf\351\"}", ":1:23:", "UTF-8"},
        {"{\"keys\": {", ":1:11:", "close every"},
        {"[]", ":1:1:", "delete the file"},
        {"{\"version\": 2}", ":1:13:", "newer Zilch"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *messages = load(cases[i][0]);
        assert_contains(messages, test_format(FILE_NAME "%s", cases[i][1]));
        assert_contains(messages, cases[i][2]);
    }
}

TEST(a_mistake_spoils_only_its_own_setting)
{
    load("{\"music_volume\": -1, \"effects_volume\": 40, \"keys\": {\"a\": \"Nokey\", \"b\": [\"Nokey\", "
         "\"C\"]}}");
    assert_int_equal(settings.values[SETTING_MUSIC_VOLUME], 100);
    assert_int_equal(settings.values[SETTING_EFFECTS_VOLUME], 40);
    assert_string_equal(actions_of(DEVICE_KEYS, SDL_SCANCODE_X), "a");
    assert_string_equal(actions_of(DEVICE_KEYS, SDL_SCANCODE_C), "b");
}

TEST(saving_changes_only_the_values_that_changed)
{
    const char *const cases[][2] = {
        {"\357\273\277{\r\n\t\"Music_Volume\" :  100 ,\r\n\t\"n\303\251\": {\"scanlines\": 1.50}\r\n}\r\n",
         "\357\273\277{\r\n\t\"Music_Volume\" :  70 ,\r\n\t\"n\303\251\": {\"scanlines\": 1.50},\r\n"
         "\t\"scanlines\": true\r\n}\r\n"},
        {"{}", "{\"music_volume\": 70,\"scanlines\": true}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        load(cases[i][0]);
        settings.values[SETTING_MUSIC_VOLUME] = 70;
        settings.values[SETTING_SCANLINES] = 1;
        assert_string_equal(save(), "");
        assert_string_equal(test_read_text(FILE_NAME), cases[i][1]);
    }
}

TEST(an_edit_made_during_play_is_kept)
{
    load("{\"music_volume\": 100, \"effects_volume\": 100}");
    test_write_text(FILE_NAME, "{\"music_volume\": 100, \"effects_volume\": 20}");
    settings.values[SETTING_MUSIC_VOLUME] = 70;
    save();
    assert_string_equal(test_read_text(FILE_NAME), "{\"music_volume\": 70, \"effects_volume\": 20}");
}

TEST(a_file_that_is_not_understood_is_never_overwritten)
{
    const char *const texts[] = {"{\"scanlines\": tru", "{\"version\": 2, \"scanlines\": false}", "[1]",
                                 "VGS0PKG"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        load(texts[i]);
        Diagnostics diag = {0};
        settings_create_file(&settings, &diag);
        settings.values[SETTING_SCANLINES] = 1;
        assert_contains(save(), "are not kept");
        assert_string_equal(test_read_text(FILE_NAME), texts[i]);
    }
}

TEST(a_place_that_cannot_be_written_matters_only_once_there_is_a_change)
{
    test_write_text("config", "a file in the folder's way");
    Diagnostics diag = {0};
    Settings own;
    settings_load(&own, NULL, &diag);
    settings_create_file(&own, &diag);
    settings_save(&own, &diag);
    assert_string_equal(buffer_text(&diag.text), "");
    own.values[SETTING_SCANLINES] = 1;
    settings_save(&own, &diag);
    assert_contains(buffer_text(&diag.text), "settings.json: error: cannot make the file's folder");
    settings_free(&own);
    diag_free(&diag);
}
