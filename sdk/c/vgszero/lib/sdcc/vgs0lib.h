// Sources from the original kit name the header by a path that ends in lib/sdcc/vgs0lib.h. They find this.
// SPDX-License-Identifier: MIT-0
#include "../../../vgs0lib.h"
