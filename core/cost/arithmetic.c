/* Sums of costs, and the cost of one hash. */
#include "cost/model.h"

static void add_work(hbs_work *sum, double times, const hbs_work *term) {
    sum->hashes += times * term->hashes;
    sum->compressions += times * term->compressions;
    sum->chain_steps += times * term->chain_steps;
}

void hbs_cost_add(hbs_cost *sum, double times, hbs_cost term) {
    add_work(&sum->min, times, &term.min);
    add_work(&sum->mean, times, &term.mean);
    add_work(&sum->max, times, &term.max);
    for (size_t i = 0; i < HBS_COMPONENTS; i++) {
        sum->components[i] += times * term.components[i];
    }
}

hbs_cost hbs_cost_as(hbs_cost_component component, hbs_cost cost) {
    memset(cost.components, 0, sizeof cost.components);
    cost.components[component] = cost.mean.compressions;
    return cost;
}

hbs_cost hbs_cost_times(double times, hbs_cost term) {
    hbs_cost product = {0};
    hbs_cost_add(&product, times, term);
    return product;
}

double hbs_power_of_two(unsigned exponent) {
    double power = 1;
    while (exponent-- > 0) {
        power *= 2;
    }
    return power;
}

static hbs_cost fixed(double hashes, uint64_t compressions) {
    hbs_work work = {.hashes = hashes, .compressions = (double)compressions};
    return (hbs_cost){work, work, work, {[HBS_COMPONENT_OTHER] = work.compressions}};
}

hbs_cost hbs_cost_hash(const hbs_hash *hash, size_t prefix, uint64_t bytes, size_t out_bytes) {
    bytes += prefix % hash->block_bytes;
    return fixed(1, bytes / hash->block_bytes +
                        hbs_final_blocks(hash, (size_t)(bytes % hash->block_bytes), out_bytes));
}

hbs_cost hbs_cost_prefix(const hbs_hash *hash, size_t prefix) {
    return fixed(0, prefix / hash->block_bytes);
}
