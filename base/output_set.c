#include "base/output_set.h"

Output *output_set_open(OutputSet *set, const char *path, Diagnostics *diag)
{
    if (set->failed) {
        return NULL;
    }
    set->outputs = memory_grow(set->outputs, &set->capacity, set->count + 1, sizeof(Output));
    Output *output = &set->outputs[set->count++];
    set->failed = !output_open(output, path, diag);
    return set->failed ? NULL : output;
}

void output_set_add(OutputSet *set, const char *path, ZilchBytes content, Diagnostics *diag)
{
    Output *output = path ? output_set_open(set, path, diag) : NULL;
    if (output) {
        output_write(output, content.data, content.size);
    }
}

bool output_set_flush(OutputSet *set, Diagnostics *diag)
{
    for (; !set->failed && set->flushed < set->count; set->flushed++) {
        set->failed = !output_flush(&set->outputs[set->flushed], diag);
    }
    return !set->failed;
}

bool output_set_commit(OutputSet *set, Diagnostics *diag)
{
    bool ok = output_set_flush(set, diag);
    for (size_t i = 0; ok && i < set->count; i++) {
        ok = output_replace(&set->outputs[i], diag);
    }
    for (size_t i = 0; i < set->count; i++) {
        ok = ok && output_commit(&set->outputs[i], diag);
        output_discard(&set->outputs[i]);
    }
    free(set->outputs);
    *set = (OutputSet){0};
    return ok;
}
