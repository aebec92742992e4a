/* The sizes and checks of any set. */
#ifndef HBS_API_PARAMS_H
#define HBS_API_PARAMS_H

#include "schemes/shape.h"

hbs_shape hbs_shape_of(const hbs_params *params);

#endif
