#include "selected.h"

#include "api/params.h"
#include "merkle/wots.h"

/* TypeScript takes the constants of these sets from here. */
#include "schemes/sphincs256/params.h"
#include "schemes/xmss/params.h"

hbs_params selected;

/* Takes the set from `name`. */
EXPORT("select") hbs_status select_set(void) {
    return hbs_params_from_name(&selected, name);
}

EXPORT("selectedName") const char *selected_name(void) {
    hbs_params_name(name, &selected);
    return name;
}

EXPORT("selectedFamily") hbs_family selected_family(void) {
    return selected.family;
}

EXPORT("selectedFacts") const set_facts *selected_facts(void) {
    static set_facts facts;
    hbs_lms_params *lms = &facts.params.lms;
    facts.params = selected;
    facts.unknown_levels = 0;
    while (selected.family == HBS_HSS && lms->levels > 1 && lms->level[lms->levels - 1].n == 0) {
        lms->levels--;
        facts.unknown_levels++;
    }
    facts.shape = hbs_shape_of(&facts.params);
    facts.approved = hbs_is_approved(&facts.params);
    return &facts;
}

EXPORT("chains") unsigned wots_chains(unsigned n, unsigned digit_bits) {
    return hbs_wots_chains(n, digit_bits);
}
