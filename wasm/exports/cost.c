/* The cost model of the selected set. */
#include "selected.h"

#include "bench/primitive.h"
#include "cost/calibration.h"

static hbs_cost level_costs[HBS_HSS_MAX_LEVELS];

EXPORT("costByLevel")
hbs_status cost_by_level(hbs_operation operation, hbs_traversal traversal, double message_bytes) {
    return hbs_cost_by_level(level_costs, &selected, operation, traversal, (uint64_t)message_bytes);
}

/* From the last call of costByLevel. */
EXPORT("levelCost") const hbs_cost *level_cost(unsigned level) {
    return &level_costs[level];
}

/* Writes the name of a calibration run's set and returns its operation, or -1 past the last. */
EXPORT("calibrationRun") int calibration_run(unsigned level, unsigned number) {
    hbs_params run;
    hbs_operation operation;
    if (!hbs_calibration_run(&run, &operation, &selected, level, number)) {
        return -1;
    }
    hbs_params_name(name, &run);
    return (int)operation;
}

EXPORT("messagePrimitive") const char *message_primitive(void) {
    return hbs_message_primitive(&selected)->name;
}

/* On the portable kernels, whose needs are the same on every 32-bit target. */
EXPORT("portableWorkBytes")
size_t portable_work_bytes(hbs_operation operation, hbs_traversal traversal) {
    if (operation == HBS_OP_VERIFY) {
        return hbs_verify_work_bytes(hbs_verifier_for(&selected, HBS_KERNELS_PORTABLE), &selected);
    }
    bool traverses = operation == HBS_OP_LOAD || operation == HBS_OP_SIGN;
    return hbs_sign_work_bytes(hbs_signing_for(&selected, HBS_KERNELS_PORTABLE), &selected,
                               traverses ? traversal : HBS_TRAVERSAL_NONE);
}
