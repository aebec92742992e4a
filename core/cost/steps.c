/* The chain steps of a Winternitz signature over a uniformly random digest.
 *
 * With checksum C, a verifier takes C steps in the message's chains, and in each checksum chain
 * w - 1 less that digit of C. The mean therefore needs the whole distribution of C. */
#include "cost/model.h"

#include "merkle/wots.h"

#define MAX_W 256

typedef struct {
    unsigned bits, w;
    unsigned checksum_digits;
    unsigned whole_digits;
    unsigned last_stride; /* the last digit is a multiple of this; w if it does not exist */
    unsigned last_top;    /* its share of C when it is 0 */
} encoding;

static double steps_for(const encoding *code, unsigned checksum) {
    unsigned steps = checksum + code->checksum_digits * (code->w - 1);
    for (; checksum > 0; checksum >>= code->bits) {
        steps -= checksum % code->w;
    }
    return steps;
}

/* Given the share of C that comes from the whole digits. */
static double mean_over_last_digit(const encoding *code, unsigned share) {
    double sum = 0;
    for (unsigned digit = 0; digit < code->w; digit += code->last_stride) {
        sum += steps_for(code, share + code->last_top - digit);
    }
    return sum * code->last_stride / code->w;
}

/* The probability that L whole digits sum to k is the coefficient of x^k in P^L, where P = (1 + x +
 * ... + x^(w-1)) / w. J. C. P. Miller's recurrence gives each coefficient from the w - 1 before it,
 * so a ring buffer is enough. The coefficients are symmetric, and only the rising half is
 * numerically stable. */
static double mean_steps(const encoding *code) {
    double chances[MAX_W] = {1 / hbs_power_of_two(code->bits * code->whole_digits)}, mean = 0;
    unsigned most = code->whole_digits * (code->w - 1);
    double window = 0, moment = 0; /* the sums of chances[k - j] and of j times it, for 0 < j < w */
    for (unsigned k = 0; 2 * k <= most; k++) {
        if (k > 0) {
            double leaving = k >= code->w ? chances[(k - code->w) % MAX_W] : 0;
            window += chances[(k - 1) % MAX_W] - leaving;
            moment += window - (code->w - 1) * leaving;
            chances[k % MAX_W] = (code->whole_digits + 1) * moment / k - window;
        }
        double mirrored = 2 * k == most ? 0 : mean_over_last_digit(code, most - k);
        mean += chances[k % MAX_W] * (mean_over_last_digit(code, k) + mirrored);
    }
    return mean;
}

hbs_steps hbs_verifier_steps(unsigned n, unsigned digit_bits) {
    unsigned w = 1U << digit_bits, spare_bits = 8 * n % digit_bits;
    encoding code = {
        .bits = digit_bits,
        .w = w,
        .checksum_digits = hbs_wots_chains(n, digit_bits) - hbs_wots_message_digits(n, digit_bits),
        .whole_digits = 8 * n / digit_bits,
        .last_stride = w >> spare_bits,
        .last_top = spare_bits == 0 ? 0 : w - 1,
    };
    /* The steps never fall as C rises. */
    return (hbs_steps){
        .min = steps_for(&code, spare_bits == 0 ? 0 : code.last_stride - 1),
        .mean = mean_steps(&code),
        .max = steps_for(&code, code.whole_digits * (w - 1) + code.last_top),
    };
}
