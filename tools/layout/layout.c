// Takes a layout file through the stages.
#include "base/file.h"
#include "tools/layout/stages.h"

bool layout_load(Layout *layout, const char *path, const LayoutOptions *options, Diagnostics *diag)
{
    *layout = (Layout){.options = *options,
                       .diag = diag,
                       .region_numbers = memory_checked(json_object()),
                       .variable_numbers = memory_checked(json_object()),
                       .choices = memory_checked(json_object())};
    unsigned errors = diag->errors;
    path = arena_string(&layout->arena, span_of(path));
    if (file_read_text(path, LAYOUT_MAX_FILE_SIZE, &layout->content, &layout->source, diag) &&
        layout_read(layout) && layout_place(layout)) {
        layout_check(layout);
        layout_check_constants(layout);
        layout->is_placed = !diag_is_full(diag);  // or else the checks have stopped short
    }
    layout->has_passed = layout->is_placed && diag->errors == errors;
    return layout->has_passed;
}

void layout_free(Layout *layout)
{
    json_decref(layout->root);
    json_decref(layout->region_numbers);
    json_decref(layout->variable_numbers);
    json_decref(layout->choices);
    buffer_free(&layout->content);
    arena_free(&layout->arena);
}
