// Programs too large to be all in view.
#include "tests/code/project.h"

// A function of about `size` bytes that adds 1 to each of many variables. SDCC is slow on real code of that size.
#define BULK "extern volatile uint8_t v;\n#define V8 v++; v--; v++; v--; v++; v--; v++; v--;\n"

static void write_bulk_header(void)
{
    // A jump table is the most code that SDCC makes in the least time.
    Buffer text = {0};
    buffer_printf(&text, "#include <stdarg.h>\n#include <stdio.h>\n#include \"vgs0lib.h\"\nextern volatile uint8_t v;\n"
                         "#define BULK switch (v) {");
    for (int i = 1; i < 255; i++) {
        buffer_printf(&text, " case %d:", i);
    }
    buffer_printf(&text, " v = 0; }\n");
    test_write_text("src/bulk.h", buffer_text(&text));
    buffer_free(&text);
}
