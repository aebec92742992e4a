// How the inside of lms_control relates to what properties.sv has seen. These make the properties
// inductive. They are proved with them, and none is assumed.

// Yosys joins each of these to the wire of that name when it flattens the design.
(* hierconn *) wire [4:0] \control.state ;
(* hierconn *) wire [2:0] \control.hashing , \control.count , \control.levels_below ;
(* hierconn *) wire \control.hss , \control.bank ;
(* hierconn *) wire [3:0] \control.lms_type , \control.next_lms_type , \control.key_words ;
(* hierconn *) wire [14:0] \control.ahead , \control.signature_words ;
(* hierconn *) wire [25:0] \control.node ;
(* hierconn *) wire [31:0]
    \control.roots[0] , \control.roots[1] , \control.roots[2] , \control.roots[3] ,
    \control.roots[4] , \control.roots[5] , \control.roots[6] , \control.roots[7] ,
    \control.roots[8] , \control.roots[9] , \control.roots[10] , \control.roots[11] ,
    \control.roots[12] , \control.roots[13] , \control.roots[14] , \control.roots[15] ;

wire [511:0] roots = {
    \control.roots[15] , \control.roots[14] , \control.roots[13] , \control.roots[12] ,
    \control.roots[11] , \control.roots[10] , \control.roots[9] , \control.roots[8] ,
    \control.roots[7] , \control.roots[6] , \control.roots[5] , \control.roots[4] ,
    \control.roots[3] , \control.roots[2] , \control.roots[1] , \control.roots[0]
};
wire [4:0] state = \control.state ;
wire [2:0] hashing = \control.hashing , count = \control.count ;
wire [3:0] levels_below = \control.levels_below ;
wire [3:0] words = root_words(\control.lms_type ), next_words = root_words(\control.next_lms_type );
wire root_bit = roots[{\control.bank , word, place}];
wire next_root_bit = roots[{!\control.bank , word, place}];

// As in lms_control.v. A wrong number here would only fail the proof.
localparam
    LEVEL_COUNT = 1, SIGNED_KEY_COUNT = 2, DESCEND = 3,
    KEY_LMS_TYPE = 4, KEY_OTS_TYPE = 5, KEY_IDENTIFIER = 6, KEY_ROOT = 7, KEY_END = 8,
    IDENTIFIER = 9, NUMBER = 10, TAG = 11, FINISH = 12,
    LEAF_NUMBER = 13, OTS_TYPE = 14, RANDOMIZER = 15, MESSAGE = 16,
    DIGIT = 17, CHAIN = 18, CHAIN_VALUE = 19,
    LMS_TYPE = 20, CANDIDATE = 21, LEFT = 22, RIGHT = 23, COMPARE = 24;
localparam D_PBLC = 0, D_MESG = 1, D_LEAF = 2, D_INTR = 3, CHAIN_STEP = 4;

// Where the verification is.
wire in_key = state >= KEY_LMS_TYPE && state <= KEY_ROOT;
wire in_given_key = state == LEVEL_COUNT || in_key && read_key || state == KEY_END;
wire between_levels = in_given_key || state == SIGNED_KEY_COUNT || state == DESCEND;
wire in_prefix = state >= IDENTIFIER && state <= TAG;
wire in_no_hash = between_levels || state == LEAF_NUMBER || state == OTS_TYPE ||
    state == LMS_TYPE || state == COMPARE;
wire past_message = !between_levels && state != LEAF_NUMBER &&
    (hashing != D_MESG || state == FINISH);
wire [3:0] key_offset =
    state == KEY_LMS_TYPE ? 0 : state == KEY_OTS_TYPE ? 1 :
    state == KEY_IDENTIFIER ? 2 + count : 6 + count;

// The watcher takes a key into use earlier than the core does.
wire taken_early = between_levels || state == COMPARE;
wire [3:0] seen_next_words = taken_early ? key_root_words : child_root_words;
wire seen_next_bit = taken_early ? key_root_bit : child_root_bit;
wire has_next_key = between_levels && state != LEVEL_COUNT && !in_key ||
    past_message && levels_below != 0;

reg hashing_fits, count_fits;
always @* begin
    case (state)
        OTS_TYPE, RANDOMIZER, MESSAGE, KEY_LMS_TYPE, KEY_OTS_TYPE, KEY_IDENTIFIER, KEY_ROOT,
        LEVEL_COUNT: hashing_fits = hashing == D_MESG;
        DIGIT, LMS_TYPE: hashing_fits = hashing == D_PBLC;
        CHAIN, CHAIN_VALUE: hashing_fits = hashing == D_PBLC || hashing == CHAIN_STEP;
        CANDIDATE: hashing_fits = hashing == D_LEAF;
        LEFT, RIGHT, COMPARE: hashing_fits = hashing == D_INTR;
        default: hashing_fits = hashing <= CHAIN_STEP;
    endcase
    case (state)
        KEY_IDENTIFIER, IDENTIFIER: count_fits = count < 4;
        KEY_ROOT: count_fits = count < next_words;
        RANDOMIZER, CHAIN_VALUE, CANDIDATE, LEFT, RIGHT, COMPARE: count_fits = count < words;
        default: count_fits = count == 0;
    endcase
end

always @* begin
    if (was_reset && busy) begin
        assert (started && !accept && !reject && state <= COMPARE && hashing_fits && count_fits);
        assert (given_key_bytes == {\control.key_words , 2'd0} && \control.hss == hss);
        assert (given_signature_bytes == {\control.signature_words , 2'd0});

        // The levels
        assert (read_key == in_given_key);
        if (state == LEVEL_COUNT) assert (\control.ahead == 0 && roots_to_come == 1);
        else assert (roots_to_come == levels_below + (state != COMPARE));
        if (state == MESSAGE) assert (levels_below == 0);
        if (past_message && levels_below == 0) assert (message_ended);

        // The keys
        if (in_key && read_key) assert (\control.ahead == key_start + key_offset);
        if (in_key && !read_key) assert (levels_below != 0 && fed == child_start + key_offset);
        if (has_next_key || in_key && state != KEY_LMS_TYPE) assert (seen_next_words == next_words);
        if (has_next_key && word < next_words || state == KEY_ROOT && word < count) begin
            assert (seen_next_bit == next_root_bit);
        end
        if (!taken_early) begin
            assert (key_root_words == words && (word >= words || key_root_bit == root_bit));
        end

        // The outer hash
        if (in_no_hash) begin
            assert (fed == 0);
        end else if (in_prefix && !hash_inner) begin
            assert (fed == (state == IDENTIFIER ? count : state == NUMBER ? 4 : 5));
            if (state == TAG) assert (of_node_1 == (\control.node == 1));
        end else begin
            assert (fed >= 6 && of_node_1 == (\control.node == 1));
            assert (of_interior_node == (hashing == D_INTR) && of_message == (hashing == D_MESG));
            if (state == RANDOMIZER) assert (fed == 6 + count);
        end
        if (!in_no_hash && hashing == D_LEAF) assert (\control.node > 1);

        // A root that differs is under comparison, and the word that differs is still to come.
        if (root_differed) begin
            difference_ahead: assert (
                state == COMPARE && count <= word && word < words && digest_bit != root_bit);
        end
    end
end
