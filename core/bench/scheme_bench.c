/* The workloads of a parameter set. */
#include "api/params.h"
#include "bench/null_hash.h"
#include "bench/sample.h"
#include "bench/session.h"
#include "util/index.h"

typedef struct {
    hbs_session *session;
    const hbs_bench *bench;
    hbs_shape shape;
    hbs_counter *counter; /* its wrapper serves every pass */
    uint8_t *sign_work, *verify_work, *seed, *public_key, *signature;
    size_t written;
    size_t sign_work_bytes, verify_work_bytes;
    bool counting_leaves, searching;
    hbs_signer signer;
    uint8_t message[HBS_BENCH_MESSAGE_BYTES];
} workload;

static void wrap(hbs_counter *counter, const hbs_bench *bench, hbs_pass pass) {
    if (pass == HBS_PASS_COUNTED) {
        hbs_counter_init(counter, &bench->params);
    } else if (pass == HBS_PASS_NULL_HASH) {
        hbs_null_hash_init(&counter->wrapper, &bench->params, bench->kernels);
    } else {
        hbs_wrapper_init(&counter->wrapper, &bench->params, bench->kernels);
    }
}

static size_t lay_out(workload *s, const hbs_wrapper *wrapper, uint8_t *memory) {
    const hbs_bench *bench = s->bench;
    bool traverses = bench->operation == HBS_OP_LOAD || bench->operation == HBS_OP_SIGN;
    hbs_arena arena = {.base = memory, .used = hbs_aligned(sizeof(hbs_counter))};
    s->shape = hbs_shape_of(&bench->params);
    s->sign_work_bytes = hbs_sign_work_bytes(&wrapper->signing, &bench->params,
                                             traverses ? bench->traversal : HBS_TRAVERSAL_NONE);
    if (s->sign_work_bytes == SIZE_MAX) {
        return SIZE_MAX;
    }
    s->verify_work_bytes = hbs_verify_work_bytes(&wrapper->verifier, &bench->params);
    s->sign_work = hbs_arena_take(&arena, s->sign_work_bytes);
    s->verify_work = hbs_arena_take(&arena, s->verify_work_bytes);
    s->seed = hbs_arena_take(&arena, s->shape.seed_bytes);
    s->public_key = hbs_arena_take(&arena, s->shape.public_key_bytes);
    s->signature = hbs_arena_take(&arena, s->shape.signature_bytes);
    return arena.used;
}

size_t hbs_scheme_bench_bytes(const hbs_bench *bench, hbs_pass pass) {
    hbs_counter counter;
    workload counted_only = {.bench = bench};
    wrap(&counter, bench, pass);
    return lay_out(&counted_only, &counter.wrapper, NULL);
}

static bool report_leaves(void *context, uint32_t leaves) {
    workload *s = context;
    return !s->counter->wrapper.cancelled &&
           hbs_advance(s->session, s->counting_leaves ? leaves : 0);
}

static hbs_status open_signer(workload *s) {
    hbs_signer_request request = {
        .signing = &s->counter->wrapper.signing,
        .params = &s->bench->params,
        .seed = s->seed,
        .seed_bytes = hbs_seed_bytes(&s->bench->params),
        .progress = {.report = report_leaves, .context = s},
        .work = s->sign_work,
        .work_bytes = s->sign_work_bytes,
    };
    return hbs_signer_open(&s->signer, &request);
}

static hbs_status make_public_key(workload *s) {
    return hbs_signer_public_key(&s->signer, s->public_key, s->shape.public_key_bytes);
}

static bool reserve_given(void *context, hbs_index *index) {
    *index = *(const hbs_index *)context;
    return true;
}

static bool write_signature(void *context, const uint8_t *bytes, size_t size) {
    workload *s = context;
    if (s->written == 0 && s->searching && !hbs_sample_hit(&s->signer, s->session->run)) {
        return false;
    }
    memcpy(s->signature + s->written, bytes, size);
    s->written += size;
    return true;
}

static hbs_status sign_at(workload *s, hbs_index index) {
    hbs_sink sink = {.write = write_signature, .context = s};
    hbs_sign_request request = {.store = {reserve_given, &index}, .deterministic = true};
    s->written = 0;
    return hbs_sign(&s->signer, &sink, &request, s->message, sizeof s->message);
}

static hbs_verify_request verify_request(const workload *s) {
    const hbs_params *params = &s->bench->params;
    return (hbs_verify_request){
        .verifier = &s->counter->wrapper.verifier,
        .params = params,
        .public_key = s->public_key,
        .public_key_bytes = hbs_public_key_bytes(params),
        .signature = hbs_memory_source(s->signature, hbs_signature_bytes(params)),
        .work = s->verify_work,
        .work_bytes = s->verify_work_bytes,
    };
}

/* A failed signer refuses every later call with its status, so each run checks only the last. */

static hbs_status run_keygen(workload *s) {
    hbs_start_run(s->session);
    open_signer(s);
    hbs_status status = make_public_key(s);
    hbs_stop_run(s->session);
    return status;
}

static hbs_status run_load(workload *s) {
    hbs_index first = {{0}};
    open_signer(s);
    hbs_status status = make_public_key(s);
    if (status == HBS_OK) {
        hbs_start_run(s->session);
        status = hbs_signer_load(&s->signer, &first);
        hbs_stop_run(s->session);
    }
    return status == HBS_OK ? sign_at(s, first) : status;
}

/* With several levels, signatures 1 to 2^h include exactly one change of trees. */
static uint64_t index_of_run(const hbs_shape *shape, uint32_t run) {
    return (uint64_t)run + (shape->total_height > shape->bottom_height ? 1 : 0);
}

static hbs_status run_sign(workload *s) {
    hbs_index index = hbs_index_from_u64(index_of_run(&s->shape, s->session->run));
    hbs_status status = HBS_OK;
    if (s->session->run == 0) {
        open_signer(s);
        status = hbs_signer_load(&s->signer, &(hbs_index){{0}});
        s->counting_leaves = !s->shape.stateful;
    }
    if (status == HBS_OK) {
        hbs_start_run(s->session);
        status = sign_at(s, index);
        hbs_stop_run(s->session);
    }
    return status;
}

static hbs_status run_sign_uncached(workload *s) {
    hbs_index index = hbs_sample_index(s->shape.total_height, s->session->run);
    hbs_start_run(s->session);
    open_signer(s);
    hbs_status status = sign_at(s, index);
    hbs_stop_run(s->session);
    return status;
}

/* The sink refuses a signature that misses the top leaves, before any tree is built. */
static hbs_status search(workload *s) {
    uint8_t *known = s->bench->tries == NULL ? NULL : s->bench->tries + 4 * (size_t)s->session->run;
    uint32_t first = hbs_load32_be(s->message), tries = known == NULL ? 0 : hbs_load32_be(known);
    hbs_status status;
    for (;; tries++) {
        hbs_store32_be(s->message, first + tries);
        status = sign_at(s, (hbs_index){{0}});
        if (status != HBS_IO) {
            break;
        }
        if (!hbs_advance(s->session, 0)) {
            return HBS_CANCELLED;
        }
    }
    if (known != NULL) {
        hbs_store32_be(known, tries);
    }
    return status;
}

static hbs_status make_sample(workload *s) {
    hbs_status status = open_signer(s);
    if (status != HBS_OK) {
        return status;
    }
    hbs_sample_skip_trees(&s->signer, s->session->run);
    status = s->searching ? search(s)
                          : sign_at(s, hbs_sample_index(s->shape.total_height, s->session->run));
    return status == HBS_OK ? make_public_key(s) : status;
}

/* A verifier that accepts anything would be quick too. */
static bool refuses_forgery(workload *s, const hbs_verify_request *request) {
    s->signature[s->written - 1] ^= 1;
    hbs_status status = hbs_verify(request, s->message, sizeof s->message);
    s->signature[s->written - 1] ^= 1;
    return status == HBS_INVALID;
}

static hbs_status run_verify(workload *s) {
    hbs_status status = make_sample(s);
    if (status != HBS_OK) {
        return status;
    }
    hbs_verify_request request = verify_request(s);
    if (s->session->run == 0 && s->session->pass != HBS_PASS_NULL_HASH &&
        !refuses_forgery(s, &request)) {
        return HBS_SELF_TEST;
    }
    hbs_start_run(s->session);
    status = hbs_verify(&request, s->message, sizeof s->message);
    hbs_stop_run(s->session);
    return status == HBS_OK ? HBS_OK : HBS_SELF_TEST;
}

static uint64_t leaves_to_make(const hbs_bench *bench, const hbs_shape *shape) {
    uint64_t top = UINT64_C(1) << shape->top_height;
    if (bench->operation == HBS_OP_KEYGEN) {
        return top * bench->runs;
    }
    uint64_t first = shape->signing_leaves + (shape->stateful ? 0 : top);
    if (bench->operation == HBS_OP_SIGN) {
        return first + (shape->stateful ? 0 : shape->signing_leaves * (bench->runs - 1));
    }
    return bench->operation == HBS_OP_VERIFY ? 0 : first * bench->runs;
}

static hbs_status run_all(workload *s) {
    static hbs_status (*const workloads[])(workload *) = {run_keygen, run_load, run_sign,
                                                          run_sign_uncached, run_verify};
    hbs_session *session = s->session;
    for (; session->run < s->bench->runs; session->run++) {
        hbs_sample_bytes(s->message, sizeof s->message, 'm', session->run);
        hbs_status status = workloads[s->bench->operation](s);
        /* After a cancellation the chains did not advance, so the results are meaningless. */
        if (status != HBS_OK || s->counter->wrapper.cancelled) {
            return s->counter->wrapper.cancelled ? HBS_CANCELLED : status;
        }
        make_public_key(s);
        if (session->pass != HBS_PASS_NULL_HASH) {
            hbs_sha256.update(&session->digest, s->public_key, s->shape.public_key_bytes);
            hbs_sha256.update(&session->digest, s->signature, s->written);
        }
        if (!hbs_advance(session, 1)) {
            return HBS_CANCELLED;
        }
    }
    return HBS_OK;
}

hbs_status hbs_scheme_bench_run(hbs_session *session, uint8_t *memory) {
    const hbs_bench *bench = session->bench;
    workload s = {
        .session = session,
        .bench = bench,
        .counter = (hbs_counter *)memory,
        .counting_leaves = bench->operation != HBS_OP_VERIFY,
        .searching = hbs_bench_searches(bench) && session->pass != HBS_PASS_NULL_HASH,
    };
    hbs_wrapper *wrapper = &s.counter->wrapper;
    wrap(s.counter, bench, session->pass);
    wrapper->poll = session->meter->poll;
    wrapper->context = session->meter->context;
    lay_out(&s, wrapper, memory);

    hbs_index last = hbs_index_from_u64(index_of_run(&s.shape, bench->runs - 1));
    if (bench->operation == HBS_OP_SIGN && s.shape.stateful &&
        !hbs_index_fits(&last, s.shape.total_height)) {
        return HBS_EXHAUSTED;
    }
    hbs_sample_bytes(s.seed, s.shape.seed_bytes, 's', 0);
    session->tally = &s.counter->tally;
    session->total = bench->runs + leaves_to_make(bench, &s.shape);
    session->result->work_bytes =
        bench->operation == HBS_OP_VERIFY ? s.verify_work_bytes : s.sign_work_bytes;
    hbs_status status = run_all(&s);
    hbs_signer_close(&s.signer);
    return status;
}
