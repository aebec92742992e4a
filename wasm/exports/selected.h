#ifndef WASM_EXPORTS_SELECTED_H
#define WASM_EXPORTS_SELECTED_H

#include "host.h"

#include "schemes/shape.h"

/* The set that was last named or inspected. Signing and the cost model work on it. */
extern hbs_params selected;

/* An HSS key names only its top level. The other fields describe the levels that are known. */
typedef struct {
    hbs_params params;
    hbs_shape shape;
    unsigned unknown_levels;
    bool approved;
} set_facts;

#endif
