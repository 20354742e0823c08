// Gives a 64-bit Windows program its resources, as a linker would. Microsoft's "PE Format" describes the
// file.
#ifndef ZILCH_TOOLS_BUNDLE_PE_H
#define ZILCH_TOOLS_BUNDLE_PE_H

#include "base/buffer.h"

typedef enum ResourceType {
    RESOURCE_ICON = 3,
    RESOURCE_DATA = 10,
    RESOURCE_ICON_GROUP = 14,
    RESOURCE_VERSION = 16,
    RESOURCE_MANIFEST = 24,
} ResourceType;

typedef struct PeResource {
    ResourceType type;
    uint16_t id;
    Buffer content;
} PeResource;

// Adds a section to the program. The resources are in rising order of type, and then of id.
// Returns false if `program` is not a whole program with room for another section.
bool pe_add_resources(Buffer *program, const PeResource *resources, size_t count);

// Pads a buffer with zeros to a multiple of `alignment`.
void pe_align(Buffer *buffer, size_t alignment);

#endif
