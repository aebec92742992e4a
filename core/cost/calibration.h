/* What it takes to turn the cost model's counts into a target's time. */
#ifndef HBS_COST_CALIBRATION_H
#define HBS_COST_CALIBRATION_H

#include "hbs_cost.h"

/* The components of an hbs_cost's mean. A target has one coefficient for each. All but the digits
 * are counted in compressions. */
typedef enum {
    HBS_COMPONENT_STEPS = 0,   /* of chains, and few-time leaves with their secrets */
    HBS_COMPONENT_SECRETS = 1, /* that chains start from */
    HBS_COMPONENT_ENDS = 2,    /* from the chains' ends to a leaf */
    HBS_COMPONENT_NODES = 3,
    HBS_COMPONENT_DIGITS = 4, /* one for each chain value that is written or read */
    HBS_COMPONENT_OTHER = 5   /* the message, and seeds */
} hbs_cost_component;

enum {
    HBS_COMPONENTS = HBS_COMPONENT_OTHER + 1
};

_Static_assert(sizeof((hbs_cost){0}.components) == HBS_COMPONENTS * sizeof(double),
               "room for each component");

/* hbs_cost_of for each level of an HSS key, top first, since levels can differ in their hash. Any
 * other set has all its cost in the first. The rest are zero. */
hbs_status hbs_cost_by_level(hbs_cost levels[HBS_HSS_MAX_LEVELS], const hbs_params *params,
                             hbs_operation operation, hbs_traversal traversal,
                             uint64_t message_bytes);

/* Sets with the same family, hash, length and form share their coefficients, which are fitted to a
 * few small benchmarks. This gives benchmark `number`, or returns false past the last. Run it with
 * HBS_TRAVERSAL_CACHE. */
bool hbs_calibration_run(hbs_params *run, hbs_operation *operation, const hbs_params *params,
                         unsigned level, unsigned number);

#endif
