// LMS and HSS verification (RFC 8554, Algorithms 6a and 4b, and section 6.3), less the hash.
//
// As in core/schemes/lms/verify.c, the levels are checked top first, and only the last waits for the
// message. No word is read twice: one copy of a child key is both hashed and used.
// lms_verifier.v and sha256.v describe the ports.
module lms_control #(
    parameter LEVELS = 8,
    parameter N = 0,
    parameter H = 0,
    parameter W = 0
) (
    input wire clock,
    input wire reset,

    input  wire        start,
    input  wire [31:0] key_bytes,
    input  wire [31:0] signature_bytes,
    output wire        busy,
    output reg         accept = 1'b0,
    output reg         reject = 1'b0,

    output wire        read_valid,
    output reg         read_key,
    output wire [14:0] read_address,
    input  wire        read_ready,
    input  wire [31:0] read_data,

    input  wire       message_valid,
    output wire       message_ready,
    input  wire [7:0] message_data,
    input  wire       message_end,

    output wire        hash_inner,
    input  wire        hash_ready,
    output wire        hash_append,
    output reg  [31:0] hash_data,
    output reg  [ 2:0] hash_bytes,
    output wire        hash_finish,
    input  wire        digest_valid,
    output wire        digest_inner,
    output wire [ 2:0] digest_index,
    input  wire [31:0] digest
);
    localparam [4:0]
        IDLE = 0,
        // HSS (section 6.3)
        LEVEL_COUNT = 1, SIGNED_KEY_COUNT = 2, DESCEND = 3,
        // An LMS public key (section 5.3): the given one, or a child in the signature
        KEY_LMS_TYPE = 4, KEY_OTS_TYPE = 5, KEY_IDENTIFIER = 6, KEY_ROOT = 7, KEY_END = 8,
        // Every hash is H(I || u32str(number) || u16str(tag) || ...)
        IDENTIFIER = 9, NUMBER = 10, TAG = 11, FINISH = 12,
        // The LM-OTS signature (Algorithm 4b)
        LEAF_NUMBER = 13, OTS_TYPE = 14, RANDOMIZER = 15, MESSAGE = 16,
        DIGIT = 17, CHAIN = 18, CHAIN_VALUE = 19,
        // The path to the root (Algorithm 6a, and step 4 of Algorithm 6)
        LMS_TYPE = 20, CANDIDATE = 21, LEFT = 22, RIGHT = 23, COMPARE = 24;

    // The hash in hand. The tag of the first four is 0x8080 + 0x0101 times their value.
    localparam [2:0] D_PBLC = 0, D_MESG = 1, D_LEAF = 2, D_INTR = 3, CHAIN_STEP = 4;

    reg [4:0] state = IDLE;
    reg [2:0] hashing;
    reg [2:0] count;  // words into a field

    reg hss;
    reg [2:0] levels_below;
    wire bottom = LEVELS == 1 || levels_below == 0;

    reg [25:0] node;  // q, and then node_num
    reg from_odd_node, chain_begun;

    // ---- The key in use, and the next one ----

    // One bank is read, and the other written.
    reg bank;
    (* no_rw_check *) reg [31:0] identifiers[0:7];
    (* no_rw_check *) reg [31:0] roots[0:15];
    reg [31:0] identifier_word, root_word;  // at `count`
    reg [3:0] lms_type, ots_type, next_lms_type, next_ots_type;

    wire next_known, next_n_is_24, n_is_24;
    wire [25:0] leaves, leaf_mask;
    wire [1:0] log2_w;
    wire [11:0] next_signature_words;

    // verilator lint_off PINMISSING
    lms_parameters #(.N(N), .H(H), .W(W)) next_set (
        .lms_type(next_lms_type),
        .ots_type(next_ots_type),
        .known(next_known),
        .n_is_24(next_n_is_24),
        .signature_words(next_signature_words)
    );

    lms_parameters #(.N(N), .H(H), .W(W)) set (
        .lms_type(lms_type),
        .ots_type(ots_type),
        .n_is_24(n_is_24),
        .leaves(leaves),
        .leaf_mask(leaf_mask),
        .log2_w(log2_w)
    );
    // verilator lint_on PINMISSING

    // ---- What each state reads and hashes ----

    wire [8:0] i;
    wire [7:0] j;
    wire [2:0] digit_index;
    wire last_bit, chain_ended, last_chain;

    wire in_key = state == KEY_LMS_TYPE || state == KEY_OTS_TYPE || state == KEY_IDENTIFIER ||
        state == KEY_ROOT;
    wire [15:0] tag = hash_inner ? {7'd0, i} : {2{6'b100000, hashing[1:0]}};

    reg reads, appends, uses_digest;
    always @* begin
        {reads, appends, uses_digest} = 0;
        case (state)
            LEVEL_COUNT, SIGNED_KEY_COUNT: reads = hss;
            LEAF_NUMBER, OTS_TYPE, LMS_TYPE: reads = 1;
            KEY_LMS_TYPE, KEY_OTS_TYPE, KEY_IDENTIFIER, KEY_ROOT:
                {reads, appends} = {1'b1, !read_key};
            IDENTIFIER, NUMBER, TAG, MESSAGE: appends = 1;
            RANDOMIZER: {reads, appends} = 2'b11;
            CHAIN_VALUE: {reads, appends, uses_digest} = {!chain_begun, 1'b1, chain_begun};
            CANDIDATE: {appends, uses_digest} = 2'b11;
            LEFT: {reads, appends, uses_digest} = {from_odd_node, 1'b1, !from_odd_node};
            RIGHT: {reads, appends, uses_digest} = {!from_odd_node, 1'b1, from_odd_node};
            DIGIT, FINISH, COMPARE: uses_digest = 1;
            default: ;
        endcase

        {hash_data, hash_bytes} = {reads ? read_data : digest, 3'd4};
        case (state)
            IDENTIFIER: hash_data = identifier_word;
            NUMBER: hash_data = {6'd0, node};
            TAG: {hash_data[31:8], hash_bytes} = {tag, j, hash_inner ? 3'd3 : 3'd2};
            MESSAGE: {hash_data[31:24], hash_bytes} = {message_data, 3'd1};
            default: ;
        endcase
    end

    // `cursor` runs through an LMS signature. `ahead` runs through what comes after it: the child
    // key, which it signs. All count words.
    reg [14:0] cursor, ahead, signature_words;
    reg [3:0] key_words;
    wire reads_ahead = in_key || state == LEVEL_COUNT || state == SIGNED_KEY_COUNT;
    wire [14:0] limit = read_key ? {11'd0, key_words} : signature_words;
    assign read_address = reads_ahead ? ahead : cursor;
    wire in_bounds = read_address < limit;

    wire hash_allows =
        (hash_ready || !(appends || state == FINISH)) && (digest_valid || !uses_digest);
    assign read_valid = reads && in_bounds && hash_allows;
    assign message_ready = state == MESSAGE && hash_allows;
    wire advance = hash_allows && (!reads || in_bounds && read_ready) &&
        (state != MESSAGE || message_valid);

    assign busy = state != IDLE;
    assign hash_inner = hashing[2];
    assign hash_append = advance && appends && !(state == MESSAGE && message_end);
    assign hash_finish = advance && state == FINISH;
    assign digest_inner = state == CHAIN_VALUE;
    assign digest_index = state == DIGIT ? digit_index : count;

    reg last_word;
    always @* begin
        case (state)
            KEY_IDENTIFIER, IDENTIFIER: last_word = count == 3;
            KEY_ROOT: last_word = count == (next_n_is_24 ? 5 : 7);
            RANDOMIZER, CHAIN_VALUE, CANDIDATE, LEFT, RIGHT, COMPARE:
                last_word = count == (n_is_24 ? 5 : 7);
            default: last_word = 1;
        endcase
    end

    lmots_chains chains (
        .clock(clock),
        .n_is_24(n_is_24),
        .log2_w(log2_w),
        .restart(state == LEAF_NUMBER),
        .take_bit(advance && state == DIGIT),
        .next_step(hash_finish && hash_inner),
        .next_chain(advance && state == CHAIN_VALUE && last_word && !hash_inner),
        .digest_index(digit_index),
        .digest(digest),
        .i(i),
        .j(j),
        .last_bit(last_bit),
        .chain_ended(chain_ended),
        .last_chain(last_chain)
    );

    // ---- What each state requires. Anything else rejects. ----

    // Every count and type code is below 16.
    wire is_code = read_data[31:4] == 0;
    wire [3:0] code = read_data[3:0];
    wire root_matches = digest == root_word;

    reg holds;
    always @* begin
        case (state)
            IDLE: holds = key_bytes[31:6] == 0 && key_bytes[1:0] == 0 &&
                signature_bytes[31:17] == 0 && signature_bytes[1:0] == 0;
            LEVEL_COUNT: holds = !hss || is_code && code >= 1 && code <= LEVELS[3:0];
            SIGNED_KEY_COUNT: holds = !hss || is_code && code == {1'b0, levels_below};
            KEY_LMS_TYPE, KEY_OTS_TYPE: holds = is_code;
            KEY_IDENTIFIER: holds = next_known;
            KEY_END: holds = ahead == limit;
            LEAF_NUMBER:
                holds = (read_data & ~{6'd0, leaf_mask}) == 0 && (!bottom || ahead == limit);
            OTS_TYPE: holds = is_code && code == ots_type;
            LMS_TYPE: holds = is_code && code == lms_type;
            COMPARE: holds = root_matches;
            default: holds = state < COMPARE;
        endcase
    end

    wire moves = busy ? advance : start;
    wire fails = moves && !holds || reads && !in_bounds;

    // ---- The order of the states ----

    reg [4:0] following;
    always @* begin
        case (state)
            IDLE: following = LEVEL_COUNT;
            LEVEL_COUNT: following = KEY_LMS_TYPE;
            KEY_LMS_TYPE: following = KEY_OTS_TYPE;
            KEY_OTS_TYPE: following = KEY_IDENTIFIER;
            KEY_IDENTIFIER: following = KEY_ROOT;
            KEY_ROOT: following = read_key ? KEY_END : FINISH;
            KEY_END: following = SIGNED_KEY_COUNT;
            SIGNED_KEY_COUNT: following = DESCEND;
            DESCEND: following = LEAF_NUMBER;
            LEAF_NUMBER: following = OTS_TYPE;
            OTS_TYPE, LMS_TYPE: following = IDENTIFIER;
            IDENTIFIER: following = NUMBER;
            NUMBER: following = TAG;
            TAG:
                case (hashing)
                    D_MESG: following = RANDOMIZER;  // Q = H(... || C || message)
                    D_PBLC: following = DIGIT;  // Kc = H(... || z[0] || ... || z[p-1])
                    D_LEAF: following = CANDIDATE;  // tmp = H(... || Kc)
                    D_INTR: following = LEFT;  // tmp = H(... || path[i] || tmp), or the reverse
                    default: following = CHAIN_VALUE;  // tmp = H(... || u8str(j) || tmp)
                endcase
            RANDOMIZER: following = bottom ? MESSAGE : KEY_LMS_TYPE;
            MESSAGE: following = message_end ? FINISH : MESSAGE;
            DIGIT: following = last_bit ? CHAIN : DIGIT;
            CHAIN: following = chain_ended ? CHAIN_VALUE : IDENTIFIER;
            CHAIN_VALUE: following = hash_inner || last_chain ? FINISH : DIGIT;
            LEFT: following = RIGHT;
            CANDIDATE, RIGHT: following = FINISH;
            FINISH:
                case (hashing)
                    D_MESG: following = IDENTIFIER;
                    D_PBLC: following = LMS_TYPE;
                    D_LEAF, D_INTR: following = node == 1 ? COMPARE : IDENTIFIER;
                    default: following = CHAIN;
                endcase
            COMPARE: following = bottom ? IDLE : DESCEND;
            default: following = IDLE;
        endcase
    end

    always @(posedge clock) begin
        if (reset) begin
            {state, accept, reject} <= {IDLE, 2'b00};
        end else if (fails) begin
            {state, accept, reject} <= {IDLE, 2'b01};
        end else if (moves && last_word) begin
            {state, accept, reject} <= {following, state == COMPARE && bottom, 1'b0};
        end
    end

    // ---- What each state keeps ----

    wire [2:0] next_count = !advance ? count : last_word ? 3'd0 : count + 3'd1;

    always @(posedge clock) begin
        count <= next_count;
        identifier_word <= identifiers[{bank, next_count[1:0]}];
        root_word <= roots[{bank, next_count}];

        if (advance) begin
            if (reads && reads_ahead) ahead <= ahead + 15'd1;
            if (reads && !reads_ahead) cursor <= cursor + 15'd1;

            case (state)
                IDLE: begin
                    // An HSS key has 52 or 60 bytes, and a bare LMS key 48 or 56.
                    hss <= key_bytes[2];
                    {key_words, signature_words} <= {key_bytes[5:2], signature_bytes[16:2]};
                    {read_key, ahead, bank} <= {1'b1, 15'd0, 1'b0};
                    hashing <= D_MESG;
                end
                LEVEL_COUNT: levels_below <= hss ? code[2:0] - 3'd1 : 3'd0;
                KEY_LMS_TYPE: next_lms_type <= code;
                KEY_OTS_TYPE: next_ots_type <= code;
                KEY_IDENTIFIER: identifiers[{!bank, count[1:0]}] <= read_data;
                KEY_ROOT: roots[{!bank, count}] <= read_data;
                KEY_END: {read_key, ahead} <= 0;
                DESCEND: begin
                    {bank, lms_type, ots_type} <= {!bank, next_lms_type, next_ots_type};
                    cursor <= ahead;
                    ahead <= ahead + {3'd0, next_signature_words};
                end
                LEAF_NUMBER: {node, hashing} <= {read_data[25:0], D_MESG};
                DIGIT: chain_begun <= 1'b0;
                CHAIN: hashing <= chain_ended ? D_PBLC : CHAIN_STEP;
                LMS_TYPE: {node, hashing} <= {node | leaves, D_LEAF};
                FINISH:
                    case (hashing)
                        D_MESG: hashing <= D_PBLC;
                        D_LEAF, D_INTR: {node, from_odd_node, hashing} <= {1'b0, node, D_INTR};
                        default: chain_begun <= 1'b1;
                    endcase
                COMPARE: if (last_word) levels_below <= levels_below - 3'd1;
                default: ;
            endcase
        end
    end
endmodule
