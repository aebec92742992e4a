// The counters of RFC 8554, Algorithm 4b, step 3: the chain i, and the step j along it.
// j starts at coef(Q || Cksm(Q), i, w), which is shifted in one bit at a time.
module lmots_chains (
    input wire       clock,
    input wire       n_is_24,
    input wire [1:0] log2_w,

    input wire restart,
    input wire take_bit,
    input wire next_step,
    input wire next_chain,

    output wire [ 2:0] digest_index,
    input  wire [31:0] digest,        // that word of Q

    output reg  [8:0] i,
    output reg  [7:0] j,
    output wire       last_bit,    // of this digit
    output wire       chain_ended, // j = 2^w - 1
    output wire       last_chain   // i = p - 1, once its digit is in
);
    reg [8:0] position;  // of the next bit in Q || Cksm(Q)
    wire past_digest = position[8] || n_is_24 && position[7:6] == 3;
    assign digest_index = position[7:5];

    // Cksm (section 4.4) sums 2^w - 1 - coef(Q, i, w), which is the count of those chains' steps.
    reg [15:0] checksum;
    reg in_checksum;

    // 16 - ls: the bits of the checksum that have chains.
    reg [4:0] checksum_bits;
    reg [7:0] last_j;
    reg [2:0] last_place;
    always @* begin
        case (log2_w)
            0: {checksum_bits, last_j, last_place} = {n_is_24 ? 5'd8 : 5'd9, 8'd1, 3'd0};
            1: {checksum_bits, last_j, last_place} = {5'd10, 8'd3, 3'd1};
            2: {checksum_bits, last_j, last_place} = {5'd12, 8'd15, 3'd3};
            3: {checksum_bits, last_j, last_place} = {5'd16, 8'd255, 3'd7};
        endcase
    end

    wire [3:0] checksum_place = checksum_bits[3:0] + ~position[3:0];
    wire next_bit = past_digest ? checksum[checksum_place] : digest[~position[4:0]];

    assign last_bit = (position[2:0] & last_place) == last_place;
    assign chain_ended = j == last_j;
    assign last_chain = past_digest && position[4:0] == checksum_bits;

    always @(posedge clock) begin
        if (restart) position <= 0;
        else if (take_bit) position <= position + 9'd1;

        if (take_bit) in_checksum <= past_digest;

        if (restart) checksum <= 0;
        else if (next_step && !in_checksum) checksum <= checksum + 16'd1;

        if (restart) i <= 0;
        else if (next_chain) i <= i + 9'd1;

        if (restart || next_chain) j <= 0;
        else if (take_bit) j <= {j[6:0], next_bit};
        else if (next_step) j <= j + 8'd1;
    end
endmodule
