// The log. There is no picture: the messages go to the terminal, and tests can expect them.
#include <stdio.h>

#include "vgs0lib.h"

void main(void)
{
    vgs0_log("Hello, log!");
    for (uint8_t n = 3; n > 0; n--) {
        printf("Countdown: %d\n", n);
    }
    vgs0_exit();
}
