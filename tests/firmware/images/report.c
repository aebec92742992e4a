/* Prints the line of one check of tests/core. The linker makes `check` another name for it. */
#include "app/port.h"

#include <string.h>

const char *check(void);

int main(void) {
    port_init();
    const char *report = check();
    port_write(report, strlen(report));
    port_write("\n", 1);
    for (;;) {
    }
}
