// SDCC 4.2 loses stores in runs to fixed addresses. Seeded random runs must arrive whole.
#include <stdlib.h>

#include "tests/code/project.h"
#include "tests/code/store_runs.h"

TEST(random_runs_of_stores_arrive_whole)
{
    const char *more = getenv("ZILCH_STORE_SEEDS");
    for (unsigned seed = 1; seed <= (more ? strtoul(more, NULL, 10) : 2); seed++) {
        StoreRuns runs = store_runs(seed);
        test_write_text("src/main.c", runs.source);
        test_need_program("sdcc");
        Built built =
            build_with((CodeOptions){.c_flags = WORDS(seed % 3 == 0 ? "--opt-code-speed" : "--opt-code-size"),
                                     .c_flag_count = seed % 3 != 1});
        assert_string_equal(run_log(built, 30), runs.log);
    }
}

TEST(the_known_cases_arrive_whole)
{
    Built built =
        build_main("#include <stdio.h>\n"
                   "__at(0xC000) uint8_t a = 9; __at(0xC001) uint8_t b = 1; __at(0xC002) uint8_t c = 2;\n"
                   "void main(void) {\n"
                   "    vgs0_oam_set(0, 1, 2, 3, 4, 0, 0);\n"
                   "    for (uint8_t i = 0; i < 6; i++) putchar('0' + ((uint8_t *)VGS0_ADDR_OAM)[i]);\n"
                   "    putchar('0' + a); putchar('0' + b); putchar('0' + c);\n"
                   "}\n");
    assert_string_equal(run_log(built, 2), "214300912");
}
