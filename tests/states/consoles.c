#include "tests/states/consoles.h"

ZilchPackage probe_package(const char *name)
{
    ZilchPackage package;
    ZilchBytes file = test_read(test_source_path(test_format("tests/data/probes/%s.pkg", name)));
    assert_int_equal(zilch_package_parse(&package, file), ZILCH_PACKAGE_OK);
    return package;
}

ZilchConsole *console_start(const ZilchPackage *package, const ZilchHost *host)
{
    return zilch_console_init(test_keep(memory_new(1, zilch_console_size())), package, host);
}

static uint8_t *new_state(ZilchConsole *console)
{
    uint8_t *state = memory_new(zilch_console_state_size(console) + STATE_SPARE, 1);
    zilch_console_write_state(console, state);
    return state;
}

uint8_t *take_state(ZilchConsole *console)
{
    return test_keep(new_state(console));
}

bool console_is_in(ZilchConsole *console, const uint8_t *state)
{
    uint8_t *own = new_state(console);
    bool same = memcmp(own, state, zilch_console_state_size(console)) == 0;
    free(own);
    return same;
}
