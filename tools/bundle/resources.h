// The resources by which Windows knows a program: its icon, its name and how it wants to be run.
// Each function fills empty buffers.
#ifndef ZILCH_TOOLS_BUNDLE_RESOURCES_H
#define ZILCH_TOOLS_BUNDLE_RESOURCES_H

#include "tools/bundle/icon.h"
#include "tools/bundle/pe.h"

// Makes a resource in `icons` for each size, up to 256, and the group that lists them.
void resources_make_icons(PeResource *icons, Buffer *group, const Image *icon, const uint32_t *sizes,
                          size_t count);

// What Explorer and the Task Manager call the program.
void resources_make_version(Buffer *version, const char *title);

void resources_make_manifest(Buffer *manifest);

#endif
