// Two SHA-256 hashes in progress on one compression function, as `outer` and `inner` in
// core/schemes/small/lms.c. The outer takes any length. The inner takes one block, so at most 55 bytes,
// and once begun it must be finished before the outer goes on.
//
// After `finish`, the next bytes begin a new hash. A digest lasts until its hash finishes again.
module sha256 (
    input wire clock,
    input wire clear,

    input  wire        inner,
    output wire        ready,   // for `append` or `finish`
    input  wire        append,
    input  wire [31:0] data,    // the first byte on top
    input  wire [ 2:0] bytes,   // 1 to 4
    input  wire        finish,  // only while `digest_valid`

    output reg         digest_valid,
    input  wire        digest_inner,
    input  wire [ 2:0] digest_index,
    output wire [31:0] digest
);
    // ---- Fill and pad blocks (FIPS 180-4, section 5.1.1) ----

    // For each ring: the next byte to write, and which of its two blocks is read next.
    reg [6:0] outer_position, inner_position;
    reg outer_half, inner_half;

    reg padding, padding_inner, length_begun;
    reg [54:0] outer_blocks;
    reg [5:0] tail_bytes;
    wire [63:0] length = {padding_inner ? 55'd0 : outer_blocks, tail_bytes, 3'd0};

    wire to_inner = padding ? padding_inner : inner;
    wire [6:0] position = to_inner ? inner_position : outer_position;
    wire block_waits = position[6] != (to_inner ? inner_half : outer_half);
    wire room = !(block_waits && position[5:2] == 15);
    assign ready = room && !padding;

    wire pad = room && padding;
    wire length_high = padding && position[5:2] == 14;
    wire write = append || finish || pad;
    wire [31:0] write_data =
        length_high ? length[63:32] :
        length_begun ? length[31:0] :
        padding ? 32'd0 :
        finish ? 32'h80000000 : data;
    wire [6:0] next_position =
        finish || padding ? {position[6:2] + 5'd1, 2'd0} : position + {4'd0, bytes};
    wire outer_filled = write && !to_inner && next_position[6] != position[6];

    reg [1:0] half_ends_hash;

    always @(posedge clock) begin
        if (write && to_inner) inner_position <= next_position;
        if (write && !to_inner) outer_position <= next_position;
        if (outer_filled) half_ends_hash[position[6]] <= length_begun;

        if (clear || outer_filled && length_begun) outer_blocks <= 0;
        else if (outer_filled && append) outer_blocks <= outer_blocks + 55'd1;

        if (finish) {padding, padding_inner, tail_bytes} <= {1'b1, inner, position[5:0]};
        if (pad) {padding, length_begun} <= {!length_begun, length_high};

        if (clear) {outer_position, inner_position, padding, length_begun} <= 0;
    end

    // ---- Compress them ----

    wire free, block_taken, sum_valid;
    wire [3:0] word_index;
    wire [1:0] sum_index;
    wire [31:0] word;
    wire [63:0] sum;

    reg from_inner, outer_resumes;
    reg sum_inner, sum_is_digest;

    // An outer block waits until it is whole, as chains are hashed between its parts. The inner
    // starts on its first word, so that its rounds overlap its filling.
    wire outer_whole = outer_position[6] != outer_half;
    wire inner_whole = inner_position[6] != inner_half;
    wire inner_begun = inner_whole || inner_position[5:2] != 0;

    sha256_buffer buffer (
        .clock(clock),
        .write(write),
        .write_inner(to_inner),
        .write_position(position),
        .write_data(write_data),
        .read_inner(from_inner),
        .read_position({from_inner ? inner_half : outer_half, word_index}),
        .read_data(word)
    );

    sha256_compress compress (
        .clock(clock),
        .clear(clear),
        .free(free),
        .start(outer_whole || inner_begun),
        .resume(outer_whole && outer_resumes),
        .word_index(word_index),
        .word_present(!from_inner || inner_whole || word_index < inner_position[5:2]),
        .block_taken(block_taken),
        .word(word),
        .sum_valid(sum_valid),
        .sum_index(sum_index),
        .sum(sum),
        .keep(!sum_is_digest)
    );

    always @(posedge clock) begin
        if (free) from_inner <= !outer_whole;
        if (block_taken) begin
            sum_inner <= from_inner;
            sum_is_digest <= from_inner || half_ends_hash[outer_half];
            if (from_inner) inner_half <= !inner_half;
            else {outer_half, outer_resumes} <= {!outer_half, !half_ends_hash[outer_half]};
        end
        if (clear) {outer_half, inner_half, outer_resumes} <= 0;
    end

    // ---- Hold the digests ----

    reg [63:0] digests[0:7];
    wire [63:0] pair = digests[{digest_inner, digest_index[1:0]}];
    assign digest = digest_index[2] ? pair[31:0] : pair[63:32];

    always @(posedge clock) begin
        if (sum_valid && sum_is_digest) digests[{sum_inner, sum_index}] <= sum;

        if (clear || sum_valid && sum_is_digest && sum_index == 0) digest_valid <= 1'b1;
        else if (finish) digest_valid <= 1'b0;
    end
endmodule
