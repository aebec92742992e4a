// The message schedule of SHA-256 (FIPS 180-4, section 6.2.2, step 1).
module sha256_schedule (
    input  wire        clock,
    input  wire        advance,
    input  wire        from_block,  // t < 16
    input  wire [31:0] block_word,
    output wire [31:0] w            // W[t], from the cycle after `advance`
);
    function [31:0] sigma0(input [31:0] x);
        sigma0 = {x[6:0], x[31:7]} ^ {x[17:0], x[31:18]} ^ (x >> 3);
    endfunction

    function [31:0] sigma1(input [31:0] x);
        sigma1 = {x[16:0], x[31:17]} ^ {x[18:0], x[31:19]} ^ (x >> 10);
    endfunction

    // W[t - back] is at 32 * back.
    reg [32*17-1:32] past;
    wire [31:0] expanded =
        sigma1(past[32*2+:32]) + past[32*7+:32] + sigma0(past[32*15+:32]) + past[32*16+:32];

    always @(posedge clock) begin
        if (advance) past <= {past[32*16-1:32], from_block ? block_word : expanded};
    end

    assign w = past[32+:32];
endmodule
