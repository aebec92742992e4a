// SHA-256's compression function (FIPS 180-4, section 6.2.2), at one round in each cycle.
//
// A block takes 65 cycles from the initial hash value, and 69 from the kept one. Each step passes
// through four stages: fetch a word, schedule it, add its constant, and run the round.
module sha256_compress (
    input wire clock,
    input wire clear,

    output wire free,    // takes `start`
    input  wire start,
    input  wire resume,  // with `start`: begin from the kept hash value

    output wire [ 3:0] word_index,
    input  wire        word_present,
    output wire        block_taken,
    input  wire [31:0] word,          // one cycle after its index

    // The new hash value, as {H[i], H[i + 4]} for i = 3, 2, 1 and 0.
    output reg         sum_valid,
    output reg  [ 1:0] sum_index,
    output wire [63:0] sum,
    input  wire        keep        // with `sum_valid`: a later block resumes from this
);
    localparam [255:0] INITIAL = {
        128'h6a09e667_bb67ae85_3c6ef372_a54ff53a, 128'h510e527f_9b05688c_1f83d9ab_5be0cd19
    };

    // Steps 0 to 63 are the rounds. The four before them, -4 to -1, load the kept value.
    localparam [6:0] FIRST_LOAD = 7'd124, LAST_STEP = 7'd64;

    function [31:0] big_sigma0(input [31:0] x);
        big_sigma0 = {x[1:0], x[31:2]} ^ {x[12:0], x[31:13]} ^ {x[21:0], x[31:22]};
    endfunction

    function [31:0] big_sigma1(input [31:0] x);
        big_sigma1 = {x[5:0], x[31:6]} ^ {x[10:0], x[31:11]} ^ {x[24:0], x[31:25]};
    endfunction

    // ---- Fetch ----

    reg running;
    reg [6:0] step;
    wire fetched = running && (step >= 16 || word_present);

    assign free = !running || step == LAST_STEP;
    assign word_index = step[3:0];
    assign block_taken = fetched && step == 15;

    always @(posedge clock) begin
        if (free) step <= resume ? FIRST_LOAD : 7'd0;
        else if (fetched) step <= step + 7'd1;
        running <= !clear && (start || !free);
    end

    // ---- Schedule, and add the constant ----

    reg scheduling, adding;
    reg [6:0] scheduled_step, added_step;
    wire [31:0] w, k;
    reg [31:0] k_plus_w;

    sha256_schedule schedule (
        .clock(clock),
        .advance(scheduling),
        .from_block(scheduled_step < 16),
        .block_word(word),
        .w(w)
    );

    sha256_constants constants (
        .t(added_step[5:0]),
        .k(k)
    );

    reg shifting, loading, ending;

    always @(posedge clock) begin
        scheduling <= !clear && fetched;
        scheduled_step <= step;
        adding <= !clear && scheduling;
        added_step <= scheduled_step;
        k_plus_w <= k + w;
        shifting <= !clear && adding;
        loading <= !clear && adding && added_step >= FIRST_LOAD;
        sum_valid <= !clear && adding && added_step >= 61 && added_step <= LAST_STEP;
        ending <= adding && added_step == LAST_STEP;
    end

    // ---- Round ----

    reg [31:0] a, b, c, d, e, f, g, h;
    wire [31:0] t1 = h + big_sigma1(e) + (e & f ^ ~e & g) + k_plus_w;
    wire [31:0] t2 = big_sigma0(a) + (a & b ^ a & c ^ b & c);

    // The pair that is read is always the one after that which is written.
    (* no_rw_check *) reg [63:0] kept[0:3];
    reg [63:0] kept_pair;
    reg resumed;
    wire [1:0] next_index = clear ? 2'd3 : sum_index - {1'b0, loading || sum_valid};
    wire [63:0] initial_pair = {
        INITIAL[{1'b1, ~sum_index, 5'd0}+:32], INITIAL[{1'b0, ~sum_index, 5'd0}+:32]
    };
    wire [63:0] old_pair = resumed ? kept_pair : initial_pair;

    // The last four rounds leave the final d, c, b, a in a, and h, g, f, e in e. So two adders
    // make the whole sum while those rounds run.
    assign sum = {old_pair[63:32] + a, old_pair[31:0] + e};

    always @(posedge clock) begin
        if (clear || ending) begin
            {a, b, c, d, e, f, g, h} <= INITIAL;
            resumed <= 1'b0;
        end else if (shifting) begin
            {a, e} <= loading ? kept_pair : {t1 + t2, d + t1};
            {b, c, d, f, g, h} <= {a, b, c, e, f, g};
            if (loading) resumed <= 1'b1;
        end

        sum_index <= next_index;
        kept_pair <= kept[next_index];
        if (sum_valid && keep) kept[sum_index] <= sum;
    end
endmodule
